/* global html */
/* exported mountControls */

// What has the focus only because it was clicked must not take the player's keys.
let wasClicked = false;
document.addEventListener("pointerdown", () => (wasClicked = true), true);
document.addEventListener("keydown", ({ key }) => (wasClicked = wasClicked && key !== "Tab"), true);

/** Whether the element in focus does something else with this key. */
function hasOwnUse({ key, target }) {
  if (wasClicked) return false;
  if (target.matches("select")) return true;
  if (key === " ") return target.matches("button, summary");
  if (!target.matches(".scrolls")) return false;
  return key.startsWith("Arrow") ? target.scrollWidth > target.clientWidth : target.scrollHeight > target.clientHeight;
}

/** The index of the frame that the page's address names, as in "#step-12". */
function linkedIndex() {
  const match = /^#step-(\d+)$/.exec(window.location.hash);
  return match ? match[1] - 1 : undefined;
}

/**
 * A bar that steps through `length` frames by calling `show(index)`. `landmarks` maps a button's label to a test of an
 * index. It begins at the frame that the address names, or else at `opening`.
 */
function mountControls(parent, length, show, landmarks = {}, opening = 0) {
  const button = (label, title) => html("button", { type: "button", title, "aria-label": title }, label);
  const first = button("«", "First step (Home)");
  const back = button("‹", "Step back (left arrow)");
  const play = html("button", { type: "button", class: "replay-play", title: "Play or pause (space)" }, "Play");
  const forward = button("›", "Step forward (right arrow)");
  const last = button("»", "Last step (End)");
  const slider = html("input", { type: "range", min: 0, max: length - 1, value: 0, "aria-label": "Step" });
  const place = html("span", { class: "replay-place muted" });
  const speed = html("select", { "aria-label": "Steps a second" },
    ...[1, 4, 15, 60, 240].map((rate) => html("option", { value: rate }, `${rate} / s`)));
  speed.value = 4;
  const link = html("a", { title: "A link to this step" }, "Link");
  const leaps = Object.entries(landmarks).map(([label, isOne]) => ({
    stops: Array.from({ length }, (_, i) => i).filter(isOne),
    leap: html("button", { type: "button", class: "replay-leap" }, label),
  })).filter(({ stops }) => stops.length > 0);
  parent.append(html("div", { class: "replay-controls" }, first, back, play, forward, last, speed,
    ...leaps.map(({ leap }) => leap), slider, place, link));

  let index = 0;
  let timer = null;

  function go(wanted) {
    index = Math.max(0, Math.min(length - 1, wanted));
    slider.value = index;
    place.textContent = `${index + 1} / ${length}`;
    link.href = `#step-${index + 1}`;
    for (const { stops, leap } of leaps) leap.disabled = index >= stops[stops.length - 1];
    show(index);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
  }

  function schedule() {
    const stride = Math.ceil(speed.value / 30); // nobody sees more than 30 pictures a second
    timer = setTimeout(() => {
      go(index + stride);
      if (index < length - 1) schedule();
      else pause();
    }, 1000 * stride / speed.value);
  }

  function toggle() {
    if (timer !== null) return pause();
    if (index === length - 1) go(0);
    play.textContent = "Pause";
    schedule();
  }

  function jump(wanted) {
    pause();
    go(wanted);
  }

  const keys = {
    " ": toggle,
    Home: () => jump(0),
    ArrowLeft: () => jump(index - 1),
    ArrowRight: () => jump(index + 1),
    End: () => jump(length - 1),
  };
  first.onclick = keys.Home;
  back.onclick = keys.ArrowLeft;
  play.onclick = toggle;
  forward.onclick = keys.ArrowRight;
  last.onclick = keys.End;
  slider.oninput = () => jump(Number(slider.value));
  for (const { stops, leap } of leaps) leap.onclick = () => jump(stops.find((stop) => stop > index));
  window.addEventListener("hashchange", () => linkedIndex() !== undefined && jump(linkedIndex()));
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    const box = parent.getBoundingClientRect();
    const inView = box.bottom > 0 && box.top < window.innerHeight;
    if (!action || !inView || hasOwnUse(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (wasClicked) event.target.blur(); // some browsers press a button when the key comes up
    action();
  });

  go(linkedIndex() === undefined ? opening : linkedIndex());
}
