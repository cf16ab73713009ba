#!/bin/sh
# Double-click this on macOS to start Companion.

# Apple's own python3 is too old, and offers to install developer tools, so it is asked last.
for python in python3.15 python3.14 python3.13 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" "$(dirname "$0")/run.py" "$@"
  fi
done

echo "Companion needs Python 3.11 or newer, which is free."
echo "Get it from https://www.python.org/downloads/ and then open this file again."
exit 1
