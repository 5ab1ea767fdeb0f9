/**
 * Keeps the screen on from the first tap. Plain http has no Wake Lock, but no browser sleeps while a video with a
 * sound track plays, so this loops a silent one.
 * @param {HTMLVideoElement} video
 */
export function keepAwake(video) {
  const play = () => {
    // A refusal means that the browser wants another tap, which will come.
    if (video.paused && !document.hidden) video.play().catch(() => {});
  };
  // Safari lets the screen sleep under the `loop` attribute, so wind back by hand.
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > video.duration / 2) video.currentTime = 0;
  });
  video.addEventListener("ended", play);
  document.addEventListener("click", play);
  document.addEventListener("keydown", play);
  document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : play()));
}
