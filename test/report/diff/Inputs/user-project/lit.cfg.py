config = globals()["config"]
lit_config = globals()["lit_config"]

config.name = "user"
lit_config.load_config(config, f"{lit_config.params['prefix']}/share/pragmeter/pragmeter_lit.py")
