from combatlog.cli.main import main

main()
