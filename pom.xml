<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.poolcraft</groupId>
  <artifactId>poolcraft-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>Poolcraft</name>
  <description>Build a thread pool one layer at a time, and keep the result.</description>

  <modules>
    <module>tools/race</module>
    <module>tools/testkit</module>
    <!-- The katas come first, so that a learner's build gets to them at once. -->
    <module>01-executor-interface</module>
    <module>02-ctl-bits</module>
    <module>03-worker-aqs</module>
    <module>04-execute-addworker</module>
    <module>05-gettask-exit</module>
    <module>06-shutdown-terminate</module>
    <module>07-queues-policies</module>
    <module>01-executor-interface/warm-up</module>
    <module>07-queues-policies/incidents</module>
    <module>solutions</module>
    <module>solutions/tracks</module>
    <module>tools/kata</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <byte-buddy.version>1.18.17</byte-buddy.version>
    <guava.version>33.8.0-jre</guava.version>
    <micrometer.version>1.18.0</micrometer.version>
    <plexus-archiver.version>4.12.0</plexus-archiver.version>
    <formatter.version>2.103.0</formatter.version>
    <excludedGroups>slow</excludedGroups>
    <katas.skip>false</katas.skip>
    <tracks.skip>true</tracks.skip>
    <spotless.sources>src/*/java</spotless.sources>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-bom</artifactId>
        <version>9.11.1</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
      <dependency>
        <groupId>org.mockito</groupId>
        <artifactId>mockito-core</artifactId>
        <version>5.24.0</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.0</version>
      </dependency>
      <!-- The formatter brings Guava too. With one version, the first ./kata downloads one copy. -->
      <dependency>
        <groupId>com.google.guava</groupId>
        <artifactId>guava</artifactId>
        <version>${guava.version}</version>
      </dependency>
      <!-- AssertJ and Mockito each bring Byte Buddy; a mixed pair fails on new JDKs. -->
      <dependency>
        <groupId>net.bytebuddy</groupId>
        <artifactId>byte-buddy</artifactId>
        <version>${byte-buddy.version}</version>
      </dependency>
      <dependency>
        <groupId>net.bytebuddy</groupId>
        <artifactId>byte-buddy-agent</artifactId>
        <version>${byte-buddy.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <!-- This plugin and the dependency plugin would each add 7 MB to the first ./kata, for a format that no jar uses. -->
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <dependencies>
            <dependency>
              <groupId>org.codehaus.plexus</groupId>
              <artifactId>plexus-archiver</artifactId>
              <version>${plexus-archiver.version}</version>
              <exclusions>
                <exclusion>
                  <groupId>com.github.luben</groupId>
                  <artifactId>zstd-jni</artifactId>
                </exclusion>
              </exclusions>
            </dependency>
          </dependencies>
        </plugin>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
          <dependencies>
            <dependency>
              <groupId>org.codehaus.plexus</groupId>
              <artifactId>plexus-archiver</artifactId>
              <version>${plexus-archiver.version}</version>
              <exclusions>
                <exclusion>
                  <groupId>com.github.luben</groupId>
                  <artifactId>zstd-jni</artifactId>
                </exclusion>
              </exclusions>
            </dependency>
          </dependencies>
        </plugin>
        <!-- The benchmarks, the stress tests and the mutants each run a main class in a JVM of its own. -->
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
          <configuration>
            <executable>${java.home}/bin/java</executable>
          </configuration>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>exec</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- What the seven katas share. -->
    <profile>
      <id>kata</id>
      <activation>
        <file>
          <exists>${basedir}/steps.yaml</exists>
        </file>
      </activation>
      <properties>
        <maven.main.skip>${katas.skip}</maven.main.skip>
        <maven.test.skip>${katas.skip}</maven.test.skip>
        <spotless.sources>src/test/java</spotless.sources>
      </properties>
      <build>
        <plugins>
          <!-- Surefire only records the first failure. The next plugin fails the build with it, which puts it
               below Maven's summary, on the last screen. -->
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <testFailureIgnore>true</testFailureIgnore>
              <printSummary>false</printSummary>
              <properties>
                <configurationParameters>
                  junit.jupiter.testclass.order.default = dev.poolcraft.testkit.maven.CourseOrder
                  junit.jupiter.extensions.autodetection.enabled = true
                  poolcraft.verdictFile = target/verdict.txt
                </configurationParameters>
              </properties>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>first-failure</id>
                <phase>test</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <skip>${katas.skip}</skip>
                  <target>
                    <loadfile property="verdict" srcFile="target/verdict.txt" encoding="UTF-8" quiet="true"/>
                    <delete file="target/verdict.txt" quiet="true"/>
                    <fail if="verdict" message="this kata is not solved yet.${line.separator}${line.separator}${verdict}"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Only Eclipse and VS Code switch this on, as they import the project. .ci/ide-import checks the result. -->
    <profile>
      <id>eclipse</id>
      <activation>
        <property>
          <name>m2e.version</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- Eclipse would hold the tests to the library's module descriptor, which Maven does not. -->
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <excludes>
                <exclude>module-info.java</exclude>
              </excludes>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <?m2e execute onConfiguration?>
                <id>eclipse-warnings</id>
                <phase>initialize</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <mkdir dir="${project.basedir}/.settings"/>
                    <propertyfile file="${project.basedir}/.settings/org.eclipse.jdt.core.prefs">
                      <!-- A starter's fields are unused until its gaps are written. -->
                      <entry key="org.eclipse.jdt.core.compiler.problem.unusedPrivateMember" default="ignore"/>
                      <!-- These three disagree with javac and Error Prone, which check the code. -->
                      <entry key="org.eclipse.jdt.core.compiler.problem.unusedLocal" default="ignore"/>
                      <entry key="org.eclipse.jdt.core.compiler.problem.unusedWarningToken" default="ignore"/>
                      <entry key="org.eclipse.jdt.core.compiler.problem.unclosedCloseable" default="ignore"/>
                    </propertyfile>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Runs the katas' tests on the finished code (see solutions/pom.xml), whatever a learner has typed. -->
    <profile>
      <id>reference</id>
      <properties>
        <katas.skip>true</katas.skip>
        <forkCount>2</forkCount>
        <!-- Each race test loads its classes afresh, so the optimising compiler would use a core and gain little. -->
        <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
      </properties>
    </profile>

    <!-- The tracks are optional, so Maven runs their tests only on request:
         mvn test -Ptracks -pl 01-executor-interface/warm-up -am -->
    <profile>
      <id>tracks</id>
      <properties>
        <tracks.skip>false</tracks.skip>
      </properties>
    </profile>

    <!-- mvn verify -Pbenchmarks -pl tools/benchmarks -am -DskipTests -->
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>tools/benchmarks</module>
      </modules>
    </profile>

    <!-- mvn verify -Preference,interop: also drives the library through Spring Boot, Guava and other clients. -->
    <profile>
      <id>interop</id>
      <modules>
        <module>tools/interop</module>
      </modules>
    </profile>

    <!-- mvn verify -Pstress -pl tools/stress -am -DskipTests -->
    <profile>
      <id>stress</id>
      <modules>
        <module>tools/stress</module>
      </modules>
    </profile>

    <!-- mvn verify -Pmutants -pl tools/mutants -am -DskipTests -->
    <profile>
      <id>mutants</id>
      <modules>
        <module>tools/mutants</module>
      </modules>
    </profile>

    <!-- Runs the tests tagged "slow", and only those. -->
    <profile>
      <id>slow</id>
      <properties>
        <groups>slow</groups>
        <excludedGroups/>
        <!-- The soak needs every core, and the compiler and collector that production has. -->
        <forkCount>1</forkCount>
        <argLine/>
      </properties>
    </profile>

    <!-- mvn test-compile -Preference,lint. Style never fails a learner's build, and starters are not linted. -->
    <profile>
      <id>lint</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
        <katas.skip>true</katas.skip>
      </properties>
      <build>
        <!-- Classes that an ordinary build left behind would count as up to date, and go unchecked. -->
        <directory>${project.basedir}/target/lint</directory>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>${spotless.sources}/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>${formatter.version}</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
            <dependencies>
              <!-- Only Eclipse's formatter needs OkHttp, which would bring in Kotlin. -->
              <dependency>
                <groupId>dev.equo.ide</groupId>
                <artifactId>solstice</artifactId>
                <version>1.8.2</version>
                <exclusions>
                  <exclusion>
                    <groupId>com.squareup.okhttp3</groupId>
                    <artifactId>okhttp</artifactId>
                  </exclusion>
                </exclusions>
              </dependency>
            </dependencies>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <fork>true</fork>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-J-XX:TieredStopAtLevel=1</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- Not exports: to satisfy it, users' modules would have to compile against JSpecify. -->
                    <arg>-Xlint:all,-processing,-classfile,-exports</arg>
                    <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -XepOpt:NullAway:AnnotatedPackages=dev.poolcraft</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- Tests of a pool submit tasks just to fill it, and have no use for those futures. -->
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:OFF -Xep:FutureReturnValueIgnored:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
