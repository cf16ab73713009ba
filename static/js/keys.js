// Single keys for the common moves, and the chosen character that some of them act on.
"use strict";

/** Press a control when its turn comes, if it is on the screen then. */
function press(selector) {
  inTurn(() => {
    const control = live().querySelector(selector) ?? (selector === "#go" && live().querySelector("#cards"));
    if (!control) return null;
    if (control.matches("input")) return control.focus();
    if (control.dataset.do) return buttonRequest(control)();
    return control.form ? formRequest(control.form, control)() : control.click();
  });
}

{
  let chosenId = null;
  let lastKey = {};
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
    if (!holder() || holder() === row) return open(row);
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
    d: start("hurt"),
    h: start("heal"),
    x: start("check"),
    c: inflict,
    a: () => attack(chosen()),
    o: () => open(chosen()),
    "/": () => bar.begin(),
    "?": () => document.getElementById("keys").showModal(),
  };

  /** A spade typed where no field takes it. Its "s" must not skip, nor its Enter end the turn. */
  function straySpade({ key, timeStamp }) {
    const rank = timeStamp - lastKey.timeStamp < 1000 && lastKey.key.match(/^[02-9jqk]$/i)?.[0];
    return rank && key.toLowerCase() === "s" && `${rank.replace("0", "10")}s`;
  }

  function moveFor(event) {
    const { key, target } = event;
    const spade = straySpade(event);
    lastKey = event;
    if (spade) return () => bar.begin(spade, true);
    if (key === "Enter") return target.matches("button, a, summary, input") ? null : () => press("#go");
    if (/^[0-9]$/.test(key)) return () => choose(rows()[(Number(key) + 9) % 10]);
    if (/^[a-z]$/i.test(key)) return moves[key.toLowerCase()] ?? (() => press(`[data-key="${key.toLowerCase()}"]`));
    return moves[key];
  }

  document.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || event.defaultPrevented) return;
    if (event.key === "Escape") return document.activeElement.blur();
    // With real cards the card field takes the focus, and no card begins with one of these.
    const spare = event.target.id === "cards" && !event.target.value && "/?urg".includes(event.key);
    const move = app.typing(event) && !(spare && !event.ctrlKey && !event.metaKey) ? null : moveFor(event);
    if (!move) return;
    event.preventDefault();
    if (!event.repeat || "jk".includes(event.key)) move();
  });

  document.addEventListener("click", (event) => {
    if (event.detail > 1) return;
    if (event.target.closest("[data-attack]")) attack(event.target.closest(".member"));
    if (event.target.closest("[data-own-panel]")) open(holder());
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
