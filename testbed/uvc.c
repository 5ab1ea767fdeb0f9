/* Linux's USB webcam driver, for a program that is started with this in LD_PRELOAD. OpenCV runs unchanged above it.
 *
 * The folder $FAKE_USB stands for the machine: sys/ for /sys/class/video4linux, and dev/videoN/ for /dev/videoN.
 * In the latter, picture.jpg is what the lens sees (a node without one carries metadata), and until/T is what it saw
 * until T microseconds on the monotonic clock. Each control is a file named by its id, and the files "forbidden" and
 * "busy" mean what they say. Taking the folder away unplugs the camera.
 *
 * An open camera is a file in memory, so that mmap, select and close need no faking.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define SYSFS "/sys/class/video4linux"
#define MOST_FILES 1024
#define MOST_SLOTS 32
#define SLOT_BYTES (1 << 20)

static struct handle {
    ino_t memory, plug; /* tell a reused descriptor, and a camera plugged in anew, from this one */
    char folder[PATH_MAX];
    struct v4l2_pix_format format;
    unsigned slots, next, rate;
    long long queued_us[MOST_SLOTS]; /* when each slot was given to the driver, or 0 while the program has it */
    long long filmed_us;
    int streaming;
} handles[MOST_FILES];

static int fail(int cause) {
    errno = cause;
    return -1;
}

static int open_really(const char *path, int flags, mode_t mode) {
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

static int open_inside(const char *folder, const char *name, int flags) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return open_really(path, flags, 0);
}

static int has(const char *folder, const char *name) {
    int file = open_inside(folder, name, O_RDONLY);
    return file >= 0 && close(file) == 0;
}

static const char *redirect(const char *path, char *room) {
    if (strncmp(path, SYSFS, strlen(SYSFS))) return path;
    snprintf(room, PATH_MAX, "%s/sys%s", getenv("FAKE_USB"), path + strlen(SYSFS));
    return room;
}

static int open_camera(const char *path) {
    struct handle opened = {.rate = 30};
    struct stat plug, memory;
    snprintf(opened.folder, PATH_MAX, "%s%s", getenv("FAKE_USB"), path);
    if (stat(opened.folder, &plug)) return fail(ENOENT);
    if (has(opened.folder, "forbidden")) return fail(EACCES);
    int file = memfd_create("webcam", MFD_CLOEXEC);
    if (file < 0 || file >= MOST_FILES || ftruncate(file, MOST_SLOTS * SLOT_BYTES) || fstat(file, &memory)) abort();
    opened.memory = memory.st_ino;
    opened.plug = plug.st_ino;
    handles[file] = opened;
    return file;
}

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    mode_t mode = va_arg(more, mode_t);
    va_end(more);
    char room[PATH_MAX];
    return strncmp(path, "/dev/video", 10) ? open_really(redirect(path, room), flags, mode) : open_camera(path);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

DIR *opendir(const char *path) {
    char room[PATH_MAX];
    DIR *(*really)(const char *) = dlsym(RTLD_NEXT, "opendir");
    return really(redirect(path, room));
}

static int control(struct handle *camera, unsigned id, int *value, int flags) {
    char name[16];
    snprintf(name, sizeof name, "%08x", id);
    int file = open_inside(camera->folder, name, flags);
    if (file < 0) return fail(EINVAL);
    ssize_t moved = flags == O_WRONLY ? write(file, value, sizeof *value) : read(file, value, sizeof *value);
    close(file);
    return moved == sizeof *value ? 0 : fail(EIO);
}

static int describe_slot(struct v4l2_buffer *buffer, unsigned slot) {
    if (slot >= MOST_SLOTS) return fail(EINVAL);
    buffer->index = slot;
    buffer->length = SLOT_BYTES;
    buffer->m.offset = slot * SLOT_BYTES;
    return 0;
}

static long long now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

/* It films by the clock into the slots that it has been given. A late program misses the frames that found none. */
static void wait_for_frame(struct handle *camera, unsigned slot) {
    long long frame_us = 1000000 / camera->rate;
    camera->filmed_us = (MAX(camera->filmed_us, camera->queued_us[slot]) / frame_us + 1) * frame_us;
    long long early_us = camera->filmed_us - now_us();
    if (early_us > 0) usleep(early_us);
}

static int open_as_filmed(struct handle *camera) {
    char name[32] = "picture.jpg";
    long long soonest_us = LLONG_MAX;
    DIR *past = fdopendir(open_inside(camera->folder, "until", O_RDONLY));
    if (!past) return -1;
    for (struct dirent *seen; (seen = readdir(past));) {
        long long until_us = atoll(seen->d_name);
        if (until_us > camera->filmed_us && until_us < soonest_us) sprintf(name, "until/%lld", soonest_us = until_us);
    }
    closedir(past);
    return open_inside(camera->folder, name, O_RDONLY);
}

static int take_picture(struct handle *camera, int file, struct v4l2_buffer *buffer) {
    if (!camera->streaming) return fail(EINVAL);
    unsigned slot = camera->next++ % camera->slots;
    if (!camera->queued_us[slot]) return fail(EINVAL);
    wait_for_frame(camera, slot);
    buffer->timestamp = (struct timeval){camera->filmed_us / 1000000, camera->filmed_us % 1000000};
    int picture = open_as_filmed(camera);
    if (picture < 0) return fail(ENODEV);
    static char jpeg[SLOT_BYTES];
    buffer->bytesused = pwrite(file, jpeg, read(picture, jpeg, SLOT_BYTES), slot * SLOT_BYTES);
    close(picture);
    camera->queued_us[slot] = 0;
    return describe_slot(buffer, slot);
}

static int answer(struct handle *camera, int file, unsigned request, void *argument) {
    struct v4l2_capability *capability = argument;
    struct v4l2_format *format = argument;
    struct v4l2_buffer *buffer = argument;
    struct v4l2_control *setting = argument;
    struct v4l2_queryctrl *range = argument;
    struct v4l2_fract *interval = &((struct v4l2_streamparm *)argument)->parm.capture.timeperframe;
    int films = has(camera->folder, "picture.jpg");
    if (!films && request != VIDIOC_QUERYCAP) return fail(ENOTTY);
    switch (request) {
    case VIDIOC_QUERYCAP:
        capability->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_META_CAPTURE | V4L2_CAP_STREAMING;
        capability->device_caps = V4L2_CAP_STREAMING | (films ? V4L2_CAP_VIDEO_CAPTURE : V4L2_CAP_META_CAPTURE);
        return 0;
    case VIDIOC_S_FMT: /* a driver answers with the nearest that it has */
        if (has(camera->folder, "busy") || camera->streaming) return fail(EBUSY);
        camera->format = format->fmt.pix;
        /* fall through */
    case VIDIOC_G_FMT:
        camera->format.pixelformat = V4L2_PIX_FMT_MJPEG;
        camera->format.sizeimage = SLOT_BYTES;
        format->fmt.pix = camera->format;
        return 0;
    case VIDIOC_S_PARM:
        camera->rate = interval->denominator > 20 * interval->numerator ? 30 : 15;
        /* fall through */
    case VIDIOC_G_PARM:
        *interval = (struct v4l2_fract){1, camera->rate};
        return 0;
    case VIDIOC_REQBUFS:
        memset(camera->queued_us, 0, sizeof camera->queued_us);
        camera->next = 0;
        camera->slots = ((struct v4l2_requestbuffers *)argument)->count;
        return camera->slots <= MOST_SLOTS ? 0 : fail(ENOMEM);
    case VIDIOC_QBUF:
        camera->queued_us[buffer->index] = now_us();
        /* fall through */
    case VIDIOC_QUERYBUF:
        return describe_slot(buffer, buffer->index);
    case VIDIOC_DQBUF:
        return take_picture(camera, file, buffer);
    case VIDIOC_STREAMON:
    case VIDIOC_STREAMOFF:
        camera->streaming = request == VIDIOC_STREAMON;
        return 0;
    case VIDIOC_QUERYCTRL:
        range->minimum = 0;
        range->maximum = 3;
        return control(camera, range->id, &range->default_value, O_RDONLY);
    case VIDIOC_G_CTRL:
        return control(camera, setting->id, &setting->value, O_RDONLY);
    case VIDIOC_S_CTRL:
        return control(camera, setting->id, &setting->value, O_WRONLY);
    default:
        return fail(ENOTTY);
    }
}

int ioctl(int file, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *argument = va_arg(more, void *);
    va_end(more);
    struct stat found;
    struct handle *camera = file >= 0 && file < MOST_FILES && handles[file].memory ? &handles[file] : NULL;
    if (!camera || fstat(file, &found) || found.st_ino != camera->memory) return syscall(SYS_ioctl, file, request, argument);
    if (stat(camera->folder, &found) || found.st_ino != camera->plug) return fail(ENODEV);
    return answer(camera, file, request, argument);
}
