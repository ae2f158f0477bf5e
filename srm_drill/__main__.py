from srm_drill.cli.main import run

run()
