<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.jlic</groupId>
    <artifactId>jlic-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>jlic-models</artifactId>
  <description>Compression networks, written against the named operations of a backend</description>

  <dependencies>
    <dependency>
      <groupId>io.github.jlic</groupId>
      <artifactId>jlic-parallel</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.jlic</groupId>
      <artifactId>jlic-entropy</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
  </dependencies>
</project>
