<?xml version="1.0" encoding="UTF-8"?>
<!-- Hadoop unpacks a jar before it runs it, and puts the jars of lib/ on the classpath. It unpacks
     this one entry in a fraction of the time that the loader's 9,000 take. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>hadoop</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <files>
    <file>
      <source>${project.build.directory}/${deployable.name}.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../LICENSE</source>
      <outputDirectory>META-INF</outputDirectory>
    </file>
    <file>
      <source>../NOTICE</source>
      <outputDirectory>META-INF</outputDirectory>
    </file>
  </files>
</assembly>
