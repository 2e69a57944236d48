from cardroom_cli.main import main

main()
