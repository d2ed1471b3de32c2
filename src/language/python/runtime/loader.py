with open("judge-switch", encoding="utf-8") as _judge_file:
    _judge_file.readline()
    _judge_code = compile(_judge_file.read(), __file__, "exec")
exec(_judge_code)  # noqa: S102
