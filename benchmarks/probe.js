// The stopwatch, run inside the page so that Playwright's own delays are not counted.
// Times are in milliseconds. `root` is an element that holds one picture and its sliders.
(() => {
  const sleep = (time) => new Promise((wake) => setTimeout(wake, time));
  const nextFrame = () => new Promise(requestAnimationFrame);

  // ipympl paints a canvas, which no MutationObserver sees.
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (this.canvas.isConnected) this.canvas.dataset.painted = performance.now();
  };

  const PICTURES = {
    ":is(.qcog-explorer, .qcog-first-view) svg[role=img]": (svg) => svg.innerHTML,
    ".widget-output img": (image) => image.src,
    "canvas[data-painted]": (canvas) => canvas.dataset.painted,
    ".bqplot svg.svg-figure": (svg) =>
      [...svg.querySelectorAll(".curve path")].map((path) => path.getAttribute("d")).join(""),
  };

  function picture(root) {
    for (const [selector, read] of Object.entries(PICTURES)) {
      const element = root.querySelector(selector);
      if (element) return read(element);
    }
  }

  /** The times at which the picture changes, from now until `stop()`. */
  function watch(root) {
    let last = picture(root);
    const changes = { times: [], onchange: () => {}, stop: () => observer.disconnect() };
    const observer = new MutationObserver(() => {
      const now = performance.now();
      const next = picture(root);
      if (!next || next === last) return;
      last = next;
      changes.times.push(now);
      changes.onchange(now);
    });
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    return changes;
  }

  async function settle(changes, quiet) {
    for (let seen = -1; seen !== changes.times.length; await sleep(quiet)) {
      seen = changes.times.length;
    }
  }

  /** For an explorer with no slider: a function that picks the next option each time. */
  function chooser(input) {
    const boxes = [...input.closest("[data-control]").querySelectorAll("input")];
    return () => {
      if (boxes.length) return boxes[(boxes.findIndex((box) => box.checked) + 1) % boxes.length].click();
      input.selectedIndex = (input.selectedIndex + 1) % input.length;
      input.dispatchEvent(new Event("change"));
    };
  }

  /** A function that goes to and fro along `slider.stops`, from the one nearest the thumb. */
  function stepper(slider) {
    const { stops } = slider;
    let at = Math.max(0, stops.findLastIndex((stop) => stop <= +slider.value));
    let way = 1;
    return () => {
      if (!(at + way in stops)) way = -way;
      slider.value = stops[(at += way)];
      slider.dispatchEvent(new Event("input"));
    };
  }

  /** A function that moves the slider a little further each time, turning back at the ends. */
  function hand(slider) {
    if (slider.matches("select, [type=radio], [type=checkbox]")) return chooser(slider);
    if (slider.stops) return stepper(slider);
    const stock = slider.noUiSlider;
    const { min, max } = stock ? stock.options.range : { min: +slider.min, max: +slider.max };
    const step = stock ? stock.options.step : +slider.step || 1;
    const typed = slider.type === "number";
    let stride = typed ? 1 : step * Math.max(1, Math.round((max - min) / step / 90));
    let value = stock ? +stock.get() : +slider.value;
    return () => {
      if (value + stride > max + step / 2 || value + stride < min - step / 2) stride = -stride;
      value += stride;
      if (stock) return stock.set(value);
      slider.value = value;
      slider.dispatchEvent(new Event(typed ? "change" : "input"));
    };
  }

  window.probe = {
    inView(root) {
      const { top, bottom } = root.querySelector(Object.keys(PICTURES).join()).getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    },

    /** JupyterLab lays out cells as they come near the screen, which moves the picture again. */
    async bringIntoView(root) {
      for (let still = 0, tries = 0; still < 2 && tries < 30; tries++) {
        root.scrollIntoView({ block: "center", behavior: "instant" });
        await sleep(120);
        still = probe.inView(root) ? still + 1 : 0;
      }
    },

    /** Set an explorer's controls as a reader would: a preset's button, then one value at a time. */
    async set(root, preset, values) {
      const buttons = [...root.querySelectorAll(".qcog-presets button")];
      buttons.find((button) => button.textContent === preset)?.click();
      for (const [name, value] of Object.entries(values)) {
        const inputs = [...root.querySelectorAll(`[data-control="${name}"] :is(input, select)`)];
        const input = inputs.find((one) => one.type !== "radio" || one.value === value);
        if (["radio", "checkbox"].includes(input.type)) input.checked = Boolean(value);
        else input.value = value;
        for (const event of ["input", "change"]) input.dispatchEvent(new Event(event));
      }
    },

    /** The median time from a slider's event to the first change in the picture. */
    async response(root, slider, moves, rest) {
      const move = hand(slider);
      const changes = watch(root);
      const times = [];
      for (let count = 0; count < moves; count++) {
        const changed = new Promise((resolve) => (changes.onchange = resolve));
        const start = performance.now();
        move();
        // A move that changes nothing counts as a slow one; it is never left out.
        times.push((await Promise.race([changed, sleep(2000).then(() => Infinity)])) - start);
        await settle(changes, rest);
      }
      changes.stop();
      return times.sort((one, other) => one - other)[times.length >> 1];
    },

    /** Move at every screen refresh. Count the refreshes that show a new picture, from the first. */
    async drag(root, slider, duration, quiet) {
      const move = hand(slider);
      const changes = watch(root);
      let frames = 0;
      let seen = 0;
      let start, now;
      const giveUp = performance.now() + duration + 5000;
      do {
        await nextFrame();
        now = performance.now();
        if (changes.times.length > seen) start ? frames++ : (start = now);
        seen = changes.times.length;
        move();
      } while (now < (start ? start + duration : giveUp));
      await settle(changes, quiet);
      changes.stop();
      if (!start) return { rate: 0, backlog: NaN };
      return { rate: (1000 * frames) / (now - start), backlog: Math.max(0, changes.times.at(-1) - now) };
    },

    // Times since navigation began.
    firstPicture: undefined,
    live: undefined,
  };

  async function until(test) {
    do await nextFrame();
    while (!test());
    // A frame's callbacks run before it is painted, and a timer after.
    await sleep(0);
    return performance.now();
  }

  (async () => {
    const pictures = () => [...document.querySelectorAll(Object.keys(PICTURES).join())];
    probe.firstPicture = await until(() => pictures().some((one) => one.checkVisibility()) && picture(document));
    // The other libraries show no picture until they are live.
    const ours = document.querySelector(".qcog-explorer, .qcog-first-view");
    probe.live = ours ? await until(() => document.querySelector("[data-state=live]")) : probe.firstPicture;
  })();
})();
