// The command bar: completion, history, and the usage of the command being typed.
"use strict";

const bar = {
  form: document.getElementById("bar"),
  field: document.getElementById("line"),
  hint: document.getElementById("bar-hint"),
  list: document.getElementById("completions"),
  vocabulary: JSON.parse(document.getElementById("vocabulary").textContent),
  history: JSON.parse(localStorage.commands ?? "[]"),
  back: 0, // how far into the history
  leaving: false, // opened by a single key, so the keys get the focus back
  offered: [],
  at: -1, // which of the offered is in the field
  tail: "", // what is after the caret
  busy: false, // a command is on its way, so the screen is about to change

  /** With no text, what was left in the field is selected, so that typing replaces it. */
  begin(text, leaving = false) {
    bar.leaving = leaving;
    if (text) bar.field.value = text;
    bar.field.focus();
    if (!text) bar.field.select();
    bar.offer();
  },

  /** The words that could go where the last one is being typed, each as the whole line. */
  candidates(text) {
    const { commands, ...lists } = bar.vocabulary;
    const [, before, last] = text.match(/^(.*?)("[^"]*|[^\s,=:"]*)$/);
    const verb = text.trim().split(" ")[0].toLowerCase();
    let words = Object.keys(commands);
    if (before.trim()) {
      const known = { ...lists, ...JSON.parse(live().dataset.words) };
      const slots = commands[verb]?.[0].split(" ").slice(1).join(" ").match(/[A-Za-z]{2,}/g) ?? [];
      const fill = (slot) => known[{ NAMES: "NAME", DEFENDERS: "NAME", TARGETS: "NAME" }[slot] ?? slot] ?? (/^[a-z]/.test(slot) ? [slot] : []);
      const first = !before.trim().includes(" ") || before.endsWith(",");
      const whole = slots[0] === "NAMES" && first ? ["heroes", "enemies"] : [];
      const here = first && slots[0]?.startsWith("NAME") ? slots.slice(0, 1) : last ? slots.slice(1) : slots.slice(1, 2);
      words = first && known[verb] ? known[verb] : [...(first && !here.length ? slots : here).flatMap(fill), ...whole];
    } else if (!last) return [];
    const typed = last.replace('"', "").toLowerCase();
    const fitting = [...new Set(words)].filter((word) => word.toLowerCase().startsWith(typed));
    return fitting.slice(0, 12).map((word) => ({ word, line: `${before}${word} ` }));
  },

  offer() {
    const text = bar.field.value.slice(0, bar.field.selectionStart);
    bar.tail = bar.field.value.slice(text.length);
    bar.offered = bar.candidates(text);
    bar.at = -1;
    bar.draw();
    const command = bar.vocabulary.commands[text.trim().split(" ")[0].toLowerCase()];
    bar.hint.replaceChildren(Object.assign(document.createElement("span"), { textContent: command?.join(" — ") ?? "" }));
  },

  draw() {
    const options = bar.offered.map(({ word }, n) =>
      Object.assign(document.createElement("li"), { id: `option-${n}`, role: "option", textContent: word, ariaSelected: n === bar.at }),
    );
    bar.list.replaceChildren(...options);
    bar.list.hidden = !options.length;
    bar.field.ariaExpanded = options.length > 0;
    bar.field.setAttribute("aria-activedescendant", options[bar.at]?.id ?? "");
  },

  complete(n) {
    bar.at = (n + bar.offered.length) % bar.offered.length;
    const { line } = bar.offered[bar.at];
    bar.field.value = line + bar.tail;
    bar.field.setSelectionRange(line.length, line.length);
    if (bar.offered.length === 1) bar.offer();
    else bar.draw();
  },

  close() {
    bar.offered = [];
    bar.draw();
  },

  recall(step) {
    bar.back = Math.min(Math.max(bar.back + step, 0), bar.history.length);
    bar.field.value = bar.back ? bar.history.at(-bar.back) : "";
    bar.close();
  },

  /** The field is emptied at once, for the next command; a refusal puts the text back. */
  submit() {
    const line = bar.field.value.trim();
    const shown = expected();
    if (!line) return press("#go");
    bar.field.value = "";
    bar.close();
    if (/^(help|\?)$/i.test(line)) return document.getElementById("keys").showModal();
    const waited = bar.busy;
    bar.busy = true;
    if (bar.leaving) bar.field.blur();
    const mine = inTurn(async () => {
      const done = await post(bar.form, { ...(waited ? expected() : shown), line });
      if (sending === mine) bar.busy = false;
      if (done) return bar.remember(line);
      bar.field.value ||= line;
      bar.field.focus();
    });
  },

  remember(line) {
    bar.history = [...bar.history.filter((each) => each !== line), line].slice(-50);
    localStorage.commands = JSON.stringify(bar.history);
    bar.back = 0;
    bar.hint.replaceChildren(Object.assign(document.createElement("span"), { textContent: live().dataset.news }));
  },
};

bar.form.addEventListener("submit", (event) => {
  event.preventDefault();
  bar.submit();
});
bar.field.addEventListener("input", bar.offer);
bar.field.addEventListener("blur", () => {
  bar.leaving = false;
  bar.close();
});
bar.field.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && bar.offered.length) bar.complete(event.shiftKey ? Math.max(bar.at, 0) - 1 : bar.at + 1);
  else if (event.key === "ArrowUp") bar.recall(1);
  else if (event.key === "ArrowDown") bar.recall(-1);
  else return;
  event.preventDefault();
});
bar.list.addEventListener("mousedown", (event) => {
  event.preventDefault(); // the field keeps the focus
  const n = [...bar.list.children].indexOf(event.target);
  if (n < 0) return;
  bar.complete(n);
  bar.offer();
});
