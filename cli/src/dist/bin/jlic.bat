@echo off
rem Runs jlic.
setlocal
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if exist "%java%" goto run
for %%j in (java.exe) do set "java=%%~$PATH:j"
if defined java goto run
echo jlic: Java was not found; install version 25 or newer, or set JAVA_HOME 1>&2
exit /b 1

:run
rem The vector code crawls until it is compiled.
set "vector=io.github.jlic.kernels.VectorLoops::*"
"%java%" -Xlog:disable -XX:+UseSerialGC -XX:MaxNewSize=96m -XX:CompileCommand=quiet "-XX:CompileCommand=CompileThresholdScaling,%vector%,0.002" "-XX:CompileCommand=BackgroundCompilation,%vector%,false" -jar "%~dp0..\jlic.jar" %*
exit /b %errorlevel%
