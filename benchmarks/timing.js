// Each measure runs from an input, at the start of a frame, to the first frame after the drawing.

const nextFrame = () => new Promise(requestAnimationFrame);
const canvas = () => document.querySelector("[data-testid=svm-canvas]");

async function timed(act, isDone) {
  await nextFrame();
  const started = performance.now();
  act();
  do await nextFrame(); while (!isDone() && performance.now() - started < 20000);
  return performance.now() - started;
}

function timedPicture(act) {
  const before = canvas().dataset.frame;
  return timed(act, () => canvas().dataset.frame !== before);
}

async function repeated(count, measure, pause = 0) {
  const times = [];
  for (let k = 0; k < count; k++) {
    times.push(await measure(k));
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
  }
  return times;
}

window.timing = {
  ordinary: (count) => repeated(count, () => {
    const title = () => document.querySelector(".gtitle")?.textContent;
    const before = title();
    return timed(() => document.querySelector("[data-testid=stButton] button").click(), () => ![before, undefined].includes(title()));
  }, 100),

  drag: (count, x, y) => repeated(count, (k) => timedPicture(() =>
    canvas().querySelector(".plot").dispatchEvent(new PointerEvent("pointermove", {
      pointerId: 1, pointerType: "mouse", clientX: x + 40 * Math.sin(k / 8), clientY: y + 40 - 40 * Math.cos(k / 8),
    })))),

  scrub: (count, slider) => repeated(count, (k) => timedPicture(() => {
    const up = k % 30 < 15;
    slider.valueAsNumber += (up && slider.value !== slider.max) || slider.value === "0" ? 1 : -1;
    slider.dispatchEvent(new Event("input"));
  })),

  /** The next real click, from its release to its picture. */
  arm() {
    window.measured = new Promise((resolve) => addEventListener("pointerup", async () => {
      const [started, before] = [performance.now(), canvas().dataset.frame];
      do await nextFrame(); while (canvas().dataset.frame === before && performance.now() - started < 20000);
      resolve(performance.now() - started);
    }, { capture: true, once: true }));
  },

  press: (button) => timedPicture(() => button.click()),
};

window.firsts = {};
(function watchForFirsts() {
  const isDrawn = document.querySelector(".scatterlayer .trace");
  if (isDrawn || Number(canvas()?.dataset.frame) || document.querySelector(".svm-room .legend span")) firsts.picture ??= performance.now();
  if (isDrawn) firsts.plotly = performance.now();
  else requestAnimationFrame(watchForFirsts);
})();
