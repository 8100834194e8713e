/* global html */
/* exported mountControls */

/** Whether the element in focus does something else with this key. */
function hasOwnUse({ key, target }) {
  if (target.matches("select")) return true;
  if (key === " ") return target.matches("button, summary");
  if (!target.matches(".scrolls")) return false;
  return key.startsWith("Arrow") ? target.scrollWidth > target.clientWidth : target.scrollHeight > target.clientHeight;
}

/** A bar that steps through `length` frames by calling `show(index)`. Returns the function that goes to a frame. */
function mountControls(parent, length, show) {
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
  parent.append(html("div", { class: "replay-controls" }, first, back, play, forward, last, speed, slider, place));

  let index = 0;
  let timer = null;

  function go(wanted) {
    index = Math.max(0, Math.min(length - 1, wanted));
    slider.value = index;
    place.textContent = `${index + 1} / ${length}`;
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
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    const box = parent.getBoundingClientRect();
    const inView = box.bottom > 0 && box.top < window.innerHeight;
    if (!action || !inView || hasOwnUse(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });

  go(0);
  return jump;
}
