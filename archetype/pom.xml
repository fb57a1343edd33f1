<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.headrace</groupId>
    <artifactId>headrace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>headrace-archetype</artifactId>
  <name>Headrace Archetype</name>
  <description>Generates a new application.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>templates</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <!-- The starter's sources become the templates, with the user's package in place of its own. -->
                <copy todir="${project.build.outputDirectory}/archetype-resources" overwrite="true" encoding="UTF-8">
                  <fileset dir="starter" includes="src/**/*.java" />
                  <filtermapper>
                    <replacestring from="dev${file.separator}headrace${file.separator}starter${file.separator}" to="" />
                  </filtermapper>
                  <filterchain>
                    <replacestring from="dev.headrace.starter" to="${package}" />
                  </filterchain>
                </copy>
                <copy file="src/main/resources/archetype-resources/pom.xml" todir="${project.build.outputDirectory}/archetype-resources" overwrite="true" encoding="UTF-8">
                  <filterset>
                    <filter token="headrace.version" value="${project.version}" />
                    <filter token="junit.version" value="${junit.version}" />
                    <filter token="jqwik.version" value="${jqwik.version}" />
                  </filterset>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
