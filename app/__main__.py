"""`python -m treadlight` is the `treadlight` command."""

from treadlight.commands.treadlight import main

raise SystemExit(main())
