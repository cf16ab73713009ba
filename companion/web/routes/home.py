"""Pages outside any campaign."""

from django.urls import path

from companion.web.routes.lazy import LazyView

urlpatterns = [
    path("", LazyView("home.home"), name="home"),
    path("campaigns/new/", LazyView("new_campaigns.create"), name="new-campaign"),
    path("campaigns/example/", LazyView("new_campaigns.create_example"), name="example"),
    path("campaigns/import/", LazyView("new_campaigns.import_campaign"), name="import-campaign"),
    path("address/", LazyView("addresses.choose"), name="choose-address"),
    path("bundles/<str:name>", LazyView("bundles.bundle"), name="bundle"),
    path("roster.csv", LazyView("files.roster_template"), name="roster-template"),
]
