<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.headrace</groupId>
    <artifactId>headrace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>headrace-datastream</artifactId>
  <name>Headrace DataStream</name>
  <description>The DataStream API, its graphs and operators, and the embedded executor.</description>

  <dependencies>
    <dependency>
      <groupId>dev.headrace</groupId>
      <artifactId>headrace-serializers</artifactId>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
    </dependency>
    <!-- After the jars that every job needs, so that the JVM does not open Netty's on the way to those. -->
    <dependency>
      <groupId>dev.headrace</groupId>
      <artifactId>headrace-network</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.headrace</groupId>
      <artifactId>headrace-lz4</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <!-- The tests read the log through java.logging, which the module itself does not need. -->
  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>pad-out-of-line</id>
            <phase>compile</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-modules=java.logging</arg>
                <arg>--add-reads=dev.headrace.datastream=java.logging</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>${test.forks}</forkCount>
          <argLine>${test.jit} --add-modules=java.logging --add-reads=dev.headrace.datastream=java.logging</argLine>
        </configuration>
      </plugin>
      <!-- The conformance suite, which other back ends run too. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/conformance/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
