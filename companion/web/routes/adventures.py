"""Adventures, pictures, and what players were shown."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("adventures/", LazyView("notes.index"), name="adventures"),
    path("adventures/progress/", LazyView("notes.progress"), name="adventures-progress"),
    path("adventures/remove/", LazyView("notes.remove"), name="adventures-remove"),
    path("adventures/names/", LazyView("adventures.names"), name="adventure-names"),
    path("adventures/<id:adventure_id>/choose/", LazyView("notes.choose"), name="adventure-choose"),
    path("adventures/new/", LazyView("adventures.edit"), name="adventure-edit"),
    path("adventures/preview/", LazyView("adventures.preview"), name="adventure-preview"),
    path("adventures/<id:adventure_id>/", LazyView("adventures.read"), name="adventure"),
    path("adventures/<id:adventure_id>/edit/", LazyView("adventures.edit"), name="adventure-edit"),
    path(
        "adventures/<id:adventure_id>/markdown/",
        LazyView("adventures.as_given"),
        name="adventure-file",
    ),
    path(
        "adventures/<id:adventure_id>/delete/",
        LazyView("adventures.delete"),
        name="adventure-delete",
    ),
    path("adventures/<id:adventure_id>/pack/", LazyView("adventures.pack"), name="adventure-pack"),
    path("adventures/enemy/<id:entry_id>/pack/", LazyView("adventures.pack"), name="enemy-pack"),
    path("adventures/scene/", LazyView("scenes.panel"), name="adventure-panel"),
    path("adventures/press/", LazyView("scenes.press"), name="adventure-press"),
    path("adventures/peek/", LazyView("peek.peek"), name="adventure-peek"),
    path("adventures/pictures/", LazyView("pictures.library"), name="pictures"),
    path("adventures/pictures/paste/", LazyView("pictures.paste"), name="picture-paste"),
    path("pictures/<slug:key>.webp", LazyView("pictures.picture"), name="picture"),
    path("portraits/<id:pk>/", LazyView("pictures.portrait"), name="portrait"),
    path("portraits/bestiary/<id:entry_id>/", LazyView("pictures.portrait"), name="entry-portrait"),
    path("shown/", LazyView("pictures.look_back"), name="shown"),
]
