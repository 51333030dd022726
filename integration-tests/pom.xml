<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cairn</groupId>
    <artifactId>cairn-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cairn-integration-tests</artifactId>
  <packaging>pom</packaging>
  <name>Cairn integration tests</name>
  <description>Tests and benchmarks against real HBase, HDFS and Spark, with one module for each classpath</description>

  <modules>
    <module>stock-hadoop</module>
    <module>stock-yarn</module>
    <module>stock-spark</module>
    <module>hbase-1</module>
    <module>clusters</module>
    <module>corpus</module>
    <module>faults</module>
    <module>fuzz</module>
    <module>benchmark-spark</module>
    <module>benchmark</module>
  </modules>

  <properties>
    <hbase.version>2.6.1</hbase.version>
    <it.timeout.seconds>1200</it.timeout.seconds>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- HBase's libraries ask for these two by version range, which sends Maven to other repositories. -->
      <dependency>
        <groupId>org.glassfish</groupId>
        <artifactId>javax.el</artifactId>
        <version>3.0.1-b12</version>
      </dependency>
      <dependency>
        <groupId>net.minidev</groupId>
        <artifactId>json-smart</artifactId>
        <version>2.3</version>
      </dependency>
      <dependency>
        <groupId>org.apache.hbase</groupId>
        <artifactId>hbase-compression-zstd</artifactId>
        <version>${hbase.version}</version>
        <exclusions>
          <exclusion>
            <groupId>*</groupId>
            <artifactId>*</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>-Xmx3g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true ${jvm.opens}</argLine>
            <forkedProcessTimeoutInSeconds>${it.timeout.seconds}</forkedProcessTimeoutInSeconds>
            <systemPropertyVariables>
              <cairn.home>${project.basedir}/../..</cairn.home>
            </systemPropertyVariables>
            <environmentVariables>
              <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            </environmentVariables>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <!-- Leaves a module's libraries in target/classpath.txt, for JVMs that are started on them. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>classpath</id>
              <phase>process-classes</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <excludeGroupIds>org.jspecify</excludeGroupIds>
                <outputFile>${project.build.directory}/classpath.txt</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- No test needs Paimon, so only bin/benchmark fetches it. -->
    <profile>
      <id>benchmark</id>
      <modules>
        <module>benchmark-paimon</module>
      </modules>
    </profile>
    <profile>
      <id>manual</id>
      <modules>
        <module>manual</module>
      </modules>
    </profile>
    <profile>
      <id>s3</id>
      <activation>
        <property>
          <name>weed</name>
        </property>
      </activation>
      <modules>
        <module>s3</module>
      </modules>
    </profile>
  </profiles>
</project>
