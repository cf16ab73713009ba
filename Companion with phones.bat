@echo off
rem Double-click this on Windows to start Companion, and let the players' phones in.
call "%~dp0Companion.bat" --lan %*
