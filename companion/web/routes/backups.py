"""The backups."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("backups/", LazyView("backups.index"), name="backups"),
    path("backups/upload/", LazyView("backups.upload"), name="upload-backup"),
    path("backups/<str:name>/", LazyView("backups.download"), name="backup"),
    path("backups/<str:name>/restore/", LazyView("backups.restore"), name="restore"),
]
