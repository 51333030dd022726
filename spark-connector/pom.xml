<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cairn</groupId>
    <artifactId>cairn-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cairn-spark-connector</artifactId>
  <name>Cairn Spark connector</name>
  <description>The DataSourceV2 provider and catalog</description>

  <properties>
    <deployable.name>cairn-spark</deployable.name>
    <scala.line>2.13</scala.line>
    <!-- Beside src/main/java: what only one line of Spark can compile. -->
    <spark.sources>src/main/spark-4</spark.sources>
    <!-- The tests spend most of their time planning queries, on one thread. -->
    <forkCount>2</forkCount>
  </properties>

  <!-- Cairn and Spark each bring a part of these, and the parts must be of one version. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${jackson.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.parquet</groupId>
        <artifactId>parquet-column</artifactId>
        <version>${parquet.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.parquet</groupId>
        <artifactId>parquet-hadoop</artifactId>
        <version>${parquet.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.cairn</groupId>
      <artifactId>cairn-core-store</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.line}</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${project.basedir}/${spark.sources}</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- The public API, which PublicApiTest holds to its rules. -->
          <sourceFileIncludes>
            <include>io/cairn/spark/CairnProcedures.java</include>
          </sourceFileIncludes>
          <sourcepath>${project.build.sourceDirectory}:${project.basedir}/${spark.sources}</sourcepath>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <!-- For spark-submit's packages: the deployable jar as an artifact that depends on nothing. -->
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <executions>
          <execution>
            <id>deployable</id>
            <phase>install</phase>
            <goals>
              <goal>install-file</goal>
            </goals>
            <configuration>
              <file>${project.basedir}/target/${deployable.name}.jar</file>
              <groupId>${project.groupId}</groupId>
              <artifactId>${deployable.name}</artifactId>
              <version>${project.version}</version>
              <packaging>jar</packaging>
              <generatePom>true</generatePom>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- Give these with -pl spark-connector -am. Each builds in a folder of its own. -->
  <profiles>
    <profile>
      <id>spark-3.5</id>
      <properties>
        <deployable.name>cairn-spark-3.5</deployable.name>
        <spark.version>3.5.10</spark.version>
        <scala.line>2.12</scala.line>
        <spark.sources>src/main/spark-3.5</spark.sources>
      </properties>
      <build>
        <directory>${project.basedir}/target/spark-3.5</directory>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <id>deployable</id>
                <configuration>
                  <outputFile>${project.basedir}/target/cairn-spark-3.5.jar</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Only for tests: the jar that is built against the oldest Spark 4 runs on the newest. -->
    <profile>
      <id>spark-4.3</id>
      <properties>
        <spark.version>4.3.0</spark.version>
        <jackson.version>2.21.2</jackson.version>
        <parquet.version>1.17.0</parquet.version>
      </properties>
      <dependencies>
        <dependency>
          <groupId>io.cairn</groupId>
          <artifactId>cairn-core-store</artifactId>
          <exclusions>
            <!-- Spark brings a newer one under another group, and needs it to come first. -->
            <exclusion>
              <groupId>org.lz4</groupId>
              <artifactId>lz4-java</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <directory>${project.basedir}/target/spark-4.3</directory>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <!-- What the plain build left: compiling anew would hide a changed signature. -->
              <classesDirectory>${project.basedir}/target/classes</classesDirectory>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
