<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.jlic</groupId>
    <artifactId>jlic-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jlic-batch</artifactId>
  <description>What the command and the Spark job share</description>

  <dependencies>
    <dependency>
      <groupId>io.github.jlic</groupId>
      <artifactId>jlic-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.jlic</groupId>
      <artifactId>jlic-bench</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>
</project>
