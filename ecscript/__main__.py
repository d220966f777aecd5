from ecscript.cli.app import main

main()
