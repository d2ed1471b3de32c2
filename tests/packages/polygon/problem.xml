<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="sum">
    <names><name language="english" value="Sum of Two"/></names>
    <judging input-file="sum.in" output-file="sum.out">
        <testset name="tests">
            <time-limit>2500</time-limit>
            <memory-limit>268435456</memory-limit>
            <test-count>4</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>
                <test method="manual" sample="true" group="0" points="0.0"/>
                <test method="generated" cmd="gen 3 4" group="1" points="10.0"/>
                <test method="generated" cmd="gen 30 4" group="1" points="30.0"/>
                <test method="generated" cmd="gen 5 6" group="2" points="60.0"/>
            </tests>
            <groups>
                <group name="0" points-policy="complete-group"/>
                <group name="1" points-policy="each-test"/>
                <group name="2" points-policy="complete-group">
                    <dependencies><dependency group="1"/></dependencies>
                </group>
            </groups>
        </testset>
    </judging>
    <files>
        <executables><executable><source path="files/gen.py" type="python.3"/></executable></executables>
    </files>
    <assets>
        <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
        <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
        <solutions>
            <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
            <solution tag="wrong-answer"><source path="solutions/small.py" type="python.3"/></solution>
        </solutions>
    </assets>
    <properties><property name="treat-points-from-checker-as-percent" value="true"/></properties>
</problem>
