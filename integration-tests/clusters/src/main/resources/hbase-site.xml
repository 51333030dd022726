<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Codecs that need no native Hadoop library. -->
  <property><name>hbase.io.compress.zstd.codec</name><value>org.apache.hadoop.hbase.io.compress.zstd.ZstdCodec</value></property>
  <!-- Cairn's level, so that a benchmark's sides do the same work. -->
  <property><name>hbase.io.compress.zstd.level</name><value>2</value></property>
  <property><name>hbase.io.compress.lzo.codec</name><value>org.apache.hadoop.hbase.io.compress.aircompressor.LzoCodec</value></property>

  <!-- Keys for encrypted families, derived from their names. -->
  <property><name>hbase.crypto.keyprovider</name><value>org.apache.hadoop.hbase.io.crypto.KeyProviderForTesting</value></property>

  <!-- Loopback only, on free ports, on the local file system. -->
  <property><name>hbase.master.hostname</name><value>localhost</value></property>
  <property><name>hbase.unsafe.regionserver.hostname</name><value>localhost</value></property>
  <property><name>hbase.master.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.regionserver.ipc.address</name><value>127.0.0.1</value></property>
  <property><name>hbase.zookeeper.quorum</name><value>127.0.0.1</value></property>
  <property><name>hbase.master.info.port</name><value>-1</value></property>
  <property><name>hbase.regionserver.info.port</name><value>-1</value></property>
  <property><name>hbase.localcluster.assign.random.ports</name><value>true</value></property>
  <property><name>hbase.unsafe.stream.capability.enforce</name><value>false</value></property>
  <property><name>hbase.wal.provider</name><value>filesystem</value></property>

  <!-- On an HDFS of one data node, the log would otherwise be rolled again and again. -->
  <property><name>hbase.regionserver.hlog.tolerable.lowreplication</name><value>1</value></property>

  <!-- The JVM is shared: its shutdown hooks are not HBase's to rearrange. -->
  <property><name>hbase.shutdown.hook</name><value>false</value></property>

  <!-- Regions compact and split only when told to. -->
  <property><name>hbase.regionserver.compaction.enabled</name><value>false</value></property>
  <property><name>hbase.hstore.blockingStoreFiles</name><value>1000</value></property>
  <property><name>hbase.regionserver.region.split.policy</name><value>org.apache.hadoop.hbase.regionserver.ConstantSizeRegionSplitPolicy</value></property>
  <property><name>hbase.regionserver.throughput.controller</name><value>org.apache.hadoop.hbase.regionserver.throttle.NoLimitThroughputController</value></property>

  <!-- Short waits. -->
  <property><name>hbase.regionserver.handler.count</name><value>5</value></property>
  <property><name>hbase.regionserver.msginterval</name><value>200</value></property>
  <property><name>hbase.client.pause</name><value>10</value></property>
  <property><name>hbase.procedure.remote.dispatcher.delay.msec</name><value>10</value></property>
  <property><name>hbase.master.wait.on.regionservers.mintostart</name><value>1</value></property>
  <property><name>hbase.master.wait.on.regionservers.maxtostart</name><value>1</value></property>
  <property><name>hbase.snapshot.master.wakeMillis</name><value>10</value></property>
  <property><name>hbase.snapshot.region.wakefrequency</name><value>10</value></property>
</configuration>
