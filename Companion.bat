@echo off
rem Double-click this on Windows to start Companion.
setlocal
title Companion

rem Without Python, "python" is only a link to the Store, so each is asked for its version.
set "new_enough=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%new_enough%" >nul 2>nul
if "%errorlevel%"=="0" goto run
set "python=python"
%python% -c "%new_enough%" >nul 2>nul
if "%errorlevel%"=="0" goto run

echo Companion needs Python 3.11 or newer, which is free.
echo Get it from https://www.python.org/downloads/ and then open this file again.
goto failed

:run
%python% "%~dp0run.py" %*
if "%errorlevel%"=="0" exit /b 0

:failed
rem The window would close before the reason could be read.
pause
exit /b 1
