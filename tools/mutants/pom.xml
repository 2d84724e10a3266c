<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.poolcraft</groupId>
    <artifactId>poolcraft-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>poolcraft-mutants</artifactId>

  <properties>
    <steps>all</steps>
    <operators>all</operators>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.poolcraft</groupId>
      <artifactId>poolcraft-kata</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.pitest</groupId>
      <artifactId>pitest-entry</artifactId>
      <version>1.30.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <!-- The katas' tests are compiled and run on this class path. -->
          <classpathScope>test</classpathScope>
          <arguments>
            <argument>-classpath</argument>
            <classpath/>
            <argument>dev.poolcraft.mutants.Main</argument>
            <argument>${project.basedir}/../..</argument>
            <argument>${steps}</argument>
            <argument>${operators}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
