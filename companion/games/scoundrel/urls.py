from django.urls import path

from companion.games import views

app_name = "scoundrel"
urlpatterns = [path("", views.index, name="home")]
