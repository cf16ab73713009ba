from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """Whether a page's script is asking. django-htmx's middleware sets the attribute."""
    return bool(request.htmx)  # type: ignore[attr-defined]
