"""The command line: the one place where parts are built and joined."""

import os

# Without it, Windows can take minutes to open a webcam. OpenCV sees it only if it is set before cv2 is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
