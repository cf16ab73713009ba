// While notes are being brought in, says how far that has come.
"use strict";
{
  const box = document.getElementById("import");
  const [words, bar] = box.firstElementChild.children;

  // So that Back and Reload ask for the report, and do not send the files again.
  if ("answered" in box.dataset) history.replaceState(null, "", "?report");

  async function watch() {
    const [done, total] = await app.ask(box.dataset.progress).then((reply) => reply.json(), () => []);
    if (total) {
      Object.assign(bar, { max: total, value: done + 1 });
      words.textContent = done + 1 < total ? `Reading note ${done + 1} of ${total}…` : "Saving, and checking the links…";
    }
    setTimeout(watch, 250);
  }

  box.addEventListener("submit", () => {
    words.parentElement.hidden = false;
    words.scrollIntoView({ block: "nearest" });
    watch();
  }, { once: true });
}
