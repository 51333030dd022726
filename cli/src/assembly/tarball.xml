<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../bin/cairn</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../mr-bulkload/target/cairn-hadoop.jar</source>
      <outputDirectory>cluster</outputDirectory>
    </file>
    <file>
      <source>../mr-bulkload/target/cairn-mr-bulkload.jar</source>
      <outputDirectory>cluster</outputDirectory>
    </file>
    <file>
      <source>../spark-connector/target/cairn-spark.jar</source>
      <outputDirectory>cluster</outputDirectory>
    </file>
    <file>
      <source>target/generated-sources/license/THIRD-PARTY.txt</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>CONTRIBUTING.md</include>
        <include>docs/**</include>
        <include>examples/data/**</include>
        <include>examples/src/main/**</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <excludes>
        <!-- A quarter of the size, and only for the state of Spark's streams. -->
        <exclude>org.rocksdb:rocksdbjni</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
