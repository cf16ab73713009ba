"""Editing a recap."""

from typing import Any

from django import forms
from django.http import QueryDict

from companion import limits
from companion.web.forms.base import EditForm, Paragraphs


class RecapForm(EditForm):
    text = Paragraphs(
        rows=20,
        label="The recap",
        max_length=limits.RECAP,
        required=False,
        help_text="Markdown. Whatever is played later is told after it. "
        "Save it empty to have it told from the journal again.",
    )
    covers = forms.IntegerField(widget=forms.HiddenInput, min_value=0)

    def __init__(self, data: QueryDict | None, saved: str, **draft: Any) -> None:
        """`draft` is the saved text with all that has been played since."""
        super().__init__(data, {"text": saved})
        self.initial = {**self.initial, **draft}
