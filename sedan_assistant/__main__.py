from sedan_assistant.cli import main

raise SystemExit(main())
