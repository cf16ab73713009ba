"""Adventures, pictures, and what players were shown."""

from django.urls import path

from companion.web.views import adventures, pictures, scenes

urlpatterns = [
    path("adventures/", adventures.index, name="adventures"),
    path("adventures/new/", adventures.edit, name="adventure-edit"),
    path("adventures/preview/", adventures.preview, name="adventure-preview"),
    path("adventures/<id:adventure_id>/", adventures.read, name="adventure"),
    path("adventures/<id:adventure_id>/edit/", adventures.edit, name="adventure-edit"),
    path("adventures/<id:adventure_id>/markdown/", adventures.as_given, name="adventure-file"),
    path("adventures/<id:adventure_id>/delete/", adventures.delete, name="adventure-delete"),
    path("adventures/scene/", scenes.panel, name="adventure-panel"),
    path("adventures/press/", scenes.press, name="adventure-press"),
    path("adventures/peek/", scenes.peek, name="adventure-peek"),
    path("adventures/pictures/", pictures.library, name="pictures"),
    path("adventures/pictures/paste/", pictures.paste, name="picture-paste"),
    path("pictures/<slug:key>.webp", pictures.picture, name="picture"),
    path("portraits/<id:pk>/", pictures.portrait, name="portrait"),
    path("portraits/bestiary/<id:entry_id>/", pictures.portrait, name="entry-portrait"),
    path("shown/", pictures.look_back, name="shown"),
]
