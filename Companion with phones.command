#!/bin/sh
# Double-click this on macOS to start Companion, and let the players' phones in.
exec /bin/sh "$(dirname "$0")/Companion.command" --lan "$@"
