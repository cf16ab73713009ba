"""Pages outside any campaign."""

from django.urls import path

from companion.web.views import addresses, files, home

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", home.create, name="new-campaign"),
    path("campaigns/example/", home.create_example, name="example"),
    path("campaigns/import/", home.import_campaign, name="import-campaign"),
    path("address/", addresses.choose, name="choose-address"),
    path("roster.csv", files.roster_template, name="roster-template"),
]
