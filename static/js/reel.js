// Plays the beats and moments that come with a live page, one at a time, in `#cue`.
"use strict";

{
  const BEAT = 1400; // ms
  const HURRIED = 350; // A beat with less time than this is left out.
  const LATEST = 8000; // No beat ends later than this after it came, apart from time spent on moments.
  const STALE = 3000; // What is older when it comes was missed, and is not played.
  const WINDOW = 8000; // The server lists every cue of this time before its newest line.

  const stage = () => document.getElementById("cue");
  const morph = app.show;
  let queue = []; // of cues, and of the pages that wait for them
  let playing = null;
  let timers = [];
  let known; // the last reel

  const later = (time, act) => timers.push(setTimeout(act, time));
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const cues = () => [playing, ...queue].filter((item) => item?.element);
  /** While the four cards are being turned, the page itself would tell how they end. */
  const inSuspense = () => !("knowsAll" in stage().dataset) && cues().some((cue) => cue.tells);

  const isBehind = () => queue.some((item) => item.html);

  function read(template) {
    const list = [...template.content.children].map(({ dataset, firstElementChild: element }) => ({
      element,
      when: Number(dataset.when),
      key: `${dataset.when} ${dataset.place} ${"held" in dataset && element.className}`,
      held: "held" in dataset,
      beat: element.matches(".beat"),
      time: 1000 * element.dataset.seconds,
      tells: Number(element.dataset.tells ?? 0),
    }));
    const { newest, onward, waiting } = template.dataset;
    const latest = Math.max(known?.latest ?? 0, ...list.map((cue) => cue.when), newest);
    return { list, held: list.find((cue) => cue.held), newest: Number(newest), latest, onward, waiting };
  }

  function show(html) {
    const live = document.getElementById("live");
    const { version } = live.dataset;
    morph(live, html);
    if (isBehind()) live.dataset.version = version;
  }

  /** Shows the newest page that is waiting, and drops the others. */
  function catchUp() {
    const last = queue.filter((item) => item.html).pop();
    queue = queue.filter((item) => !item.html);
    if (last) show(last.html);
    document.body.classList.remove("veiled");
  }

  function land(amount) {
    const row = [...document.querySelectorAll(".seen")].find(({ dataset }) => dataset.name === amount.dataset.landsOn);
    const gauges = amount.querySelector("template");
    if (gauges && isBehind()) row?.querySelector(".gauges")?.replaceWith(gauges.content);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches && amount.dataset.sound === "hit") {
      row?.animate({ transform: [0, -0.3, 0.22, -0.1, 0].map((x) => `translateX(${x}em)`) }, 300);
    }
    announce("reel:sound", amount.dataset.sound);
  }

  function reveal(template, quietly) {
    if (template.dataset.mood) template.closest(".moment").classList.replace("grave", template.dataset.mood);
    template.previousElementSibling.replaceWith(template.content);
    if (!quietly) announce("reel:sound", template.dataset.sound);
  }

  /** `from` is how far into it the other screens are. */
  function start(cue, time, from = 0) {
    playing = cue;
    const element = document.importNode(cue.element, true);
    element.style.setProperty("--time", `${time}ms`);
    stage().replaceChildren(element);
    announce("reel:cue");
    announce("reel:sound", element.dataset.sound);
    for (const part of element.querySelectorAll("[data-after]")) later(part.dataset.after - from, () => reveal(part, part.dataset.after < from));
    for (const amount of element.querySelectorAll("[data-lands-on]")) later(time * 0.45, () => land(amount));
    if (cue.tells) later(cue.tells - from, () => { cue.tells = 0; catchUp(); dress(); });
    if (cue.held) return;
    if (!cue.beat) for (const each of queue) each.deadline += time;
    later(time, next);
  }

  /** Beats share the time that is left. Moments are never dropped, but a crowd of them is brief. */
  function timeFor(cue) {
    const alike = queue.filter((each) => each.element && each.beat === cue.beat).length + 1;
    if (!cue.beat) return alike > 4 ? cue.time / 2 : cue.time;
    const time = Math.min(BEAT, (cue.deadline - Date.now()) / alike);
    return time >= HURRIED ? time : 0;
  }

  function next() {
    timers.forEach(clearTimeout);
    timers = [];
    playing = null;
    stage().replaceChildren();
    while (!playing && queue.length) {
      const item = queue.shift();
      if (item.html) show(item.html);
      else if (item.held || timeFor(item)) start(item, timeFor(item), item.from);
    }
    dress();
  }

  /** Sets what is shown around the cue. */
  function dress() {
    document.body.classList.toggle("behind", isBehind());
    document.getElementById("banner")?.toggleAttribute("hidden", !playing);
    document.getElementById("banner")?.classList.toggle("stays", Boolean(playing?.held));
    const line = document.getElementById("cue-waiting");
    if (!line) return;
    line.textContent = playing && !playing.beat && !inSuspense() ? known.waiting : "";
    line.hidden = !line.textContent;
  }

  /** Drops what an undo has taken back, or the GM has gone on from. Returns whether there was any. */
  function prune(reel) {
    const listed = (cue) => reel.list.some(({ key }) => key === cue.key);
    const stands = (cue) => listed(cue) || (!cue.held && cue.when < reel.newest - WINDOW) || (cue.again && reel.newest >= known.newest);
    const passed = reel.onward !== known.onward && reel.onward !== "0" && cues().find((cue) => !cue.beat);
    const gone = cues().filter((cue) => !stands(cue) || (cue === passed && !cue.held));
    queue = queue.filter((item) => !gone.includes(item));
    if (gone.includes(playing)) playing = null;
    return gone.length > 0 || reel.newest < known.newest;
  }

  function enqueue(reel) {
    const age = (cue) => Math.max(0, app.serverTime - cue.when) || 0;
    const fresh = reel.list.filter((cue) => !cue.held && cue.when > known.latest && age(cue) < STALE);
    for (const cue of fresh) Object.assign(cue, { deadline: Date.now() + LATEST, again: cue.when > reel.newest });
    const held = reel.held?.key !== known.held?.key && reel.held;
    if (held && held.tells) held.from = age(held);
    // Every screen starts the four cards at once, so that none runs ahead of another.
    if (held?.tells || fresh.some((cue) => cue.again)) {
      playing = null;
      queue = queue.filter((item) => item.html);
    }
    if (held && (held.tells || known.held)) queue.unshift(held);
    queue.push(...fresh);
    if (held && !queue.includes(held)) queue.push(held);
  }

  function receive(template, html) {
    const reel = read(template);
    const undone = prune(reel);
    enqueue(reel);
    known = reel;
    if (html) queue.push({ html });
    const beatsFirst = "holdsPage" in stage().dataset && cues().some((cue) => cue.beat) && !reel.waiting && !undone;
    if (!inSuspense() && !beatsFirst) catchUp();
    if (playing) dress();
    else next();
  }

  app.show = (live, reply) => {
    const cut = reply.lastIndexOf('<template id="reel"');
    if (cut < 0) return morph(live, reply);
    const holder = Object.assign(document.createElement("div"), { innerHTML: reply.slice(cut) });
    if (!known || !stage()) return location.reload(); // A retired hero is back.
    [, live.dataset.version] = reply.match(/data-version="(\w*)"/); // or a page that waits would be fetched again
    receive(holder.firstElementChild, reply.slice(0, cut));
  };

  // A page that opens plays nothing that has passed, and joins a moment that is being held.
  const first = document.getElementById("reel");
  if (first) {
    known = { ...read(first), held: null };
    first.remove();
    if (first.content.querySelector("[data-held]")) {
      app.ask(location, { method: "HEAD" }).catch(() => {}).then(() => known.held || receive(first));
    }
  }
}
