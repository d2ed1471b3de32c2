<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="judge" tests="1" skipped="0" failures="0" errors="0">
    <testsuite name="largest" tests="1" skipped="0" errors="0" failures="0">
        <properties>
            <property name="seed" value="0"/>
        </properties>
        <testcase name="wrong.py" classname="largest" time="0.050" file="wrong.py">
            <properties>
                <property name="verdict" value="WA"/>
                <property name="score" value="30 of 100"/>
                <property name="group small" value="30 of 30"/>
                <property name="group large" value="0 of 70"/>
            </properties>
        </testcase>
    </testsuite>
</testsuites>
