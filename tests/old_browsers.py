"""What the oldest browsers in docs/phones.md lack. One list serves to search the scripts for each
function, and to take it out of Chromium."""

import re

# Chrome 114, Safari 17 or Firefox 125 lacks these, so no script may use them.
NEWER_THAN_THE_GMS = """
    AbortSignal.any Array.fromAsync CSS.highlights Document.parseHTMLUnsafe Map.groupBy
    Object.groupBy Promise.try Promise.withResolvers RegExp.escape URL.canParse URL.parse
    Document.prototype.startViewTransition Element.prototype.checkVisibility
    Element.prototype.moveBefore Element.prototype.setHTMLUnsafe Iterator.prototype.toArray
    Iterator.prototype.take Iterator.prototype.drop Set.prototype.difference
    Set.prototype.intersection Set.prototype.isSubsetOf Set.prototype.union
    window.requestIdleCallback window.scheduler
""".split()  # noqa: SIM905
# Chromium 87 or iOS 15 lacks these too.
NEWER_THAN_PLAYERS = """
    AbortSignal.abort AbortSignal.timeout Object.hasOwn Array.prototype.at String.prototype.at
    Array.prototype.findLast Array.prototype.findLastIndex Array.prototype.toReversed
    Array.prototype.toSorted Array.prototype.toSpliced Array.prototype.with
    Crypto.prototype.randomUUID HTMLElement.prototype.inert HTMLElement.prototype.showPopover
    HTMLElement.prototype.togglePopover HTMLFormElement.prototype.requestSubmit
    HTMLInputElement.prototype.showPicker SubmitEvent.prototype.submitter
    URLSearchParams.prototype.size window.BroadcastChannel window.reportError window.structuredClone
""".split()  # noqa: SIM905

# An old browser ignores these arguments, so that nothing fails but the result is wrong.
NEW_ARGUMENTS = r"new FormData\([^()]+,|searchParams\.(has|delete)\([^()]+,|Listener\(.*\bsignal\b"
NEW_SYNTAX = r"\(\?<[=!]|\bstatic \{|popover|:has\(|:is\(|:where\(|:modal|:not\([^)]*,"

MAKE_OLD = (
    "".join(f"delete {name};" for name in (*NEWER_THAN_THE_GMS, *NEWER_THAN_PLAYERS))
    + """
    for (const name of ["map", "filter", "find", "some", "every", "forEach", "flatMap", "reduce"]) {
      delete Iterator.prototype[name];
    }
    window.FormData = class extends FormData { constructor(form) { super(form); } };
    for (const [owner, name] of [[URLSearchParams, "has"], [URLSearchParams, "delete"]]) {
      const method = owner.prototype[name];
      owner.prototype[name] = function (key) { return method.call(this, key); };
    }
    """
)


def uses_of(names):
    """A pattern. A property that is read with a fallback, as in `a.b ?? c`, is no use of it."""
    written = (re.sub(r"^window\.|^\w+\.prototype", "", name) for name in names)
    return "|".join(rf"{re.escape(name)}\b(?! \?\?)" for name in written)
