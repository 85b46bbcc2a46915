<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cohortmpi</groupId>
    <artifactId>cohort-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cohort-launcher</artifactId>
  <name>Cohort launcher</name>
  <description>MPI 5.0 written in Java: the command line</description>

  <dependencies>
    <dependency>
      <groupId>org.cohortmpi</groupId>
      <artifactId>cohort</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Main-Class>cohort.launcher.Mpirun</Main-Class>
              <Class-Path>cohort.jar picocli.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
        <executions>
          <!-- lib/starter.jar, which is only a manifest. -->
          <execution>
            <id>starter</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>starter</classifier>
              <outputDirectory>${project.build.directory}/dependency</outputDirectory>
              <excludes>
                <exclude>**</exclude>
              </excludes>
              <archive>
                <manifestEntries>
                  <Main-Class>cohort.launcher.Mpjrun</Main-Class>
                  <Class-Path>launcher.jar</Class-Path>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <!-- For bin/build.sh, which gathers the jars that the commands run. -->
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>picocli</includeArtifactIds>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
