// A button lies over each end of the tray that has more blocks beyond it. A mouse has no other way to them.

export function markMore(tray) {
  const [earlier, later] = tray.parentElement.querySelectorAll(".more-blocks");
  const mark = () => {
    earlier.hidden = tray.scrollLeft < 2;
    later.hidden = tray.scrollLeft > tray.scrollWidth - tray.clientWidth - 2;
  };
  // A stride is short enough that every block comes clear of both buttons.
  const stride = () => Math.max(tray.clientWidth - 2.5 * tray.clientHeight, tray.clientHeight);
  earlier.addEventListener("click", () => tray.scrollBy(-stride(), 0));
  later.addEventListener("click", () => tray.scrollBy(stride(), 0));
  tray.addEventListener("scroll", mark);
  new ResizeObserver(mark).observe(tray);
  new MutationObserver(mark).observe(tray, { childList: true });
}
