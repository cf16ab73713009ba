// Single keys for the common moves, and the chosen character that some of them act on.
"use strict";

/** Press a control when its turn comes, if it is on the screen then. */
function press(selector) {
  inTurn(() => {
    const proposal = selector === "#go" && document.getElementById("accept");
    const control = proposal || live().querySelector(selector) || (selector === "#go" && live().querySelector("#cards"));
    if (!control) return null;
    if (control.matches("input")) return control.focus();
    if (control.dataset.do) return buttonRequest(control)();
    if (control.dataset.panel) return openPanel(control.dataset.panel);
    return control.form && control.type === "submit" ? formRequest(control.form, control)() : control.click();
  });
}

{
  let chosenId = null;
  const early = []; // keys pressed while the screen was about to change
  const rows = () => [...document.querySelectorAll(".member")];
  const holder = () => document.querySelector(".member.turn");
  const chosen = () => document.getElementById(chosenId) ?? holder() ?? rows()[0];

  function choose(row) {
    if (row) chosenId = row.id;
    document.querySelector(".member.chosen")?.classList.remove("chosen");
    document.getElementById(chosenId)?.classList.add("chosen");
    if (!row) return;
    row.scrollIntoView({ block: "nearest" });
    document.getElementById("news").textContent = row.dataset.name;
  }

  const step = (by) => () => choose(rows().at((rows().indexOf(chosen()) + by) % rows().length));
  const start = (verb) => () => bar.begin(`${verb} ${chosen()?.dataset.name ?? ""} `, true);
  const open = (row) => row && inTurn(() => openPanel(row.querySelector(".name").dataset.panel));

  function attack(row) {
    const toPick = holder() === row || row.matches(".crowd-row");
    if (toPick && document.getElementById("attack")) return press("#attack");
    if (toPick || !holder()) return open(holder() ?? row);
    return inTurn(() => post(row, { ...expected(), line: `attack @${holder().dataset.pk} @${row.dataset.pk}` }));
  }

  /** The source is whoever has the turn; the caret waits where the condition goes. */
  function inflict() {
    start("inflict")();
    if (!holder() || holder() === chosen()) return;
    const caret = bar.field.value.length;
    bar.field.value += ` by ${holder().dataset.name}`;
    bar.field.setSelectionRange(caret, caret);
  }

  const moves = {
    j: step(1),
    k: step(-1),
    ArrowDown: step(1),
    ArrowUp: step(-1),
    ArrowLeft: () => zones.step(chosen()?.dataset.pk, "previousElementSibling"),
    ArrowRight: () => zones.step(chosen()?.dataset.pk, "nextElementSibling"),
    d: start("hurt"),
    h: start("heal"),
    x: start("check"),
    c: inflict,
    a: () => attack(chosen()),
    o: () => open(chosen()),
    ".": () => press("#banner:not([hidden]) [data-do=onward]"),
    "/": () => bar.begin(),
    "?": () => document.getElementById("keys").showModal(),
  };

  function write(field, text) {
    field.focus();
    field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** While a draw is due, a key that can begin a card does, and the rest of the line follows it. */
  function cardMove(key, target) {
    const cards = document.getElementById("cards");
    if (!cards || key.length > 1) return null;
    if (target === cards) return (cards.value || /[0-9tjqka]/.test(key)) && (() => write(cards, key));
    return /[0-9jqka]/.test(key) && (() => write(cards, (cards.value && " ") + key));
  }

  function moveFor(event) {
    const key = app.key(event).replace(/^.$/, (letter) => letter.toLowerCase());
    const target = document.activeElement;
    const card = cardMove(key, target);
    if (card) return card;
    if (key === "Enter") return target.matches("button, a, summary, input") ? null : () => press("#go");
    if (/^[0-9]$/.test(key)) return () => choose(rows()[(Number(key) + 9) % 10]);
    if (/^[a-z]$/.test(key)) return moves[key] ?? (() => press(`[data-key="${key}"]`));
    return key.startsWith("Arrow") && target !== document.body ? null : moves[key];
  }

  /** Resolves at the next key, or when a typist would have struck it. */
  function nextKey() {
    return early[1] ?? new Promise((resolve) => {
      setTimeout(resolve, 400);
      document.addEventListener("keydown", () => setTimeout(resolve), { once: true });
    });
  }

  /** What a key means depends on the screen, so each waits for the reply to the one before. */
  async function replay() {
    for (; early.length; early.shift()) {
      while (underWay) await sending;
      const [event] = early;
      if (!event) return;
      if (stray.mayBeAnAce(event)) await nextKey();
      if (stray.takes(event, early[1])) continue;
      const field = document.activeElement;
      const inField = field.matches("input[type=text]");
      if (inField && event.key === "Enter") field.form.requestSubmit();
      else if (inField && field.id !== "cards") write(field, event.key);
      else if (!document.querySelector("dialog[open]")) moveFor(event)?.();
      else if (event.key === "Enter") field.click();
      else pressInPanel(event);
    }
  }

  function editDamage() {
    const fields = [...document.querySelectorAll("#now .amounts input")];
    const first = fields.find((field) => field.value) ?? fields[0];
    first.focus();
    first.select();
  }

  function leave(field) {
    if (field.id === "cards" || (field === bar.field && bar.leaving)) field.value = "";
    field.blur();
  }

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const ours = !document.querySelector("dialog[open]") && (!app.typing(event) || event.target.id === "cards");
    const plain = event.target.matches("button, a, summary") ? /^\S$/.test(event.key) : /^(.|Enter)$/.test(event.key);
    if (plain && (early.length || (ours && (underWay || stray.mayBeAnAce(event))))) {
      event.preventDefault();
      if (!event.repeat && early.push(event) === 1) replay();
    } else if (event.key === "Escape") {
      early.length = 0;
      if (!document.querySelector("dialog[open]")) leave(document.activeElement);
    } else if (stray.takes(event)) {
      event.preventDefault();
    } else if (ours) {
      const move = moveFor(event);
      if (!move) return;
      event.preventDefault();
      if (!event.repeat || /^(j|k|Arrow.*)$/.test(app.key(event))) move();
    }
  });

  document.addEventListener("click", (event) => {
    if (event.detail > 1) return;
    if (event.target.closest("[data-attack]")) attack(event.target.closest(".member"));
    if (event.target.closest("[data-own-panel]")) open(holder());
    if (event.target.closest("[data-edit]")) editDamage();
  });

  let lastHolder = holder()?.id;
  document.addEventListener("app:shown", () => {
    choose(null);
    const list = document.querySelector(".characters");
    if (holder()?.id !== lastHolder && rows().length > 8 && list.scrollHeight > list.clientHeight) {
      holder()?.scrollIntoView({ block: "nearest" });
    }
    lastHolder = holder()?.id;
  });
}
