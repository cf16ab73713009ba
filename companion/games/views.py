from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companion.web.access import Role, open_to


@open_to(Role.PLAYER)
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/index.html")
