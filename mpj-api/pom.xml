<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cohortmpi</groupId>
    <artifactId>cohort-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cohort-mpj-api</artifactId>
  <name>Cohort for MPJ Express's API</name>
  <description>MPI 5.0 written in Java: the package mpi, as MPJ Express has it</description>

  <dependencies>
    <dependency>
      <groupId>org.cohortmpi</groupId>
      <artifactId>cohort</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- As lib/mpj.jar, it is all that users put on their class path. -->
            <manifestEntries>
              <Class-Path>cohort.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
