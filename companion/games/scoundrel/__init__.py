"""Scoundrel, the solo dungeon crawl by Zach Gage and Kurt Bieg, with a solver and a coach."""
