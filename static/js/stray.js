// Cards that are typed while no draw is due. Their letters must not act as shortcuts.
"use strict";

const stray = {
  typed: "", // the latest keys, while they could be cards
  at: 0,
  // “3 d” chooses the third row and starts its damage, so it is a card only once a space or Enter follows.
  cards: /q|[02-9tjka]s|[ta][dch]|[02-9jk][dch][ ,]/,
  begun: /([02-9jk][dch]|t)$/, // a shortcut has moved the caret into a field

  key: (event) => (event.key === "Enter" ? " " : app.key(event).toLowerCase()),
  wanted: () => document.querySelector("#cards, dialog[open]"),

  /** An attack cannot be called back, so its key waits to see whether a suit follows. */
  mayBeAnAce: (event) => stray.key(event) === "a" && !stray.wanted() && !document.activeElement.matches("input"),

  /** Whether the key is part of such cards, and so does nothing. `next` is the key after it, if that is known. */
  takes(event, next) {
    const key = stray.key(event);
    if (key === "shift") return false;
    const going = stray.cards.test(stray.typed);
    const inField = document.activeElement.matches("input, textarea");
    const stale = event.timeStamp - stray.at > (going ? 2000 : 1000);
    const ends = !/^[0-9tjqkasdch ,]$/.test(key) || stray.wanted() || (inField && (stale || !stray.begun.test(stray.typed)));
    stray.typed = ends ? "" : (stale ? "" : stray.typed) + key;
    stray.at = event.timeStamp;
    if (!stray.cards.test(stray.typed + (key === "a" && next && !ends ? stray.key(next) : ""))) return false;
    if (document.activeElement === bar.field) bar.field.value = "";
    document.activeElement.blur();
    app.toast("No draw is due, so those cards were not played.");
    if (event.key === "Enter") stray.typed = "";
    return true;
  },
};
