<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- No real HDFS is reached from here: hdfs://NAME is a disk in memory. -->
  <property><name>fs.hdfs.impl</name><value>io.cairn.it.faults.FaultyFileSystem</value></property>
  <property><name>fs.hdfs.impl.disable.cache</name><value>true</value></property>
</configuration>
