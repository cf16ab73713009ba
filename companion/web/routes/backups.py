"""The backups."""

from django.urls import path

from companion.web.views import backups

urlpatterns = [
    path("backups/", backups.index, name="backups"),
    path("backups/upload/", backups.upload, name="upload-backup"),
    path("backups/<str:name>/", backups.download, name="backup"),
    path("backups/<str:name>/restore/", backups.restore, name="restore"),
]
