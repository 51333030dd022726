<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- With a fixed endpoint, region and credentials, the client asks nobody else for any of them. -->
  <property><name>fs.s3a.endpoint</name><value>http://127.0.0.1:${weed.s3.port}</value></property>
  <property><name>fs.s3a.endpoint.region</name><value>us-east-1</value></property>
  <property><name>fs.s3a.cross.region.access.enabled</name><value>false</value></property>
  <property><name>fs.s3a.path.style.access</name><value>true</value></property>
  <property><name>fs.s3a.aws.credentials.provider</name><value>org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider</value></property>
  <property><name>fs.s3a.access.key</name><value>cairn</value></property>
  <property><name>fs.s3a.secret.key</name><value>only-for-tests</value></property>
  <property><name>fs.s3a.audit.execution.interceptors</name><value>io.cairn.it.s3.Requests</value></property>

  <!-- The default stream has a cache of its own, which would hide requests. -->
  <property><name>fs.s3a.bucket.counted.input.stream.type</name><value>classic</value></property>

  <!-- Through these two buckets S3A behaves as it did before Hadoop 3.4.2. -->
  <property><name>fs.s3a.bucket.old-client.create.conditional.enabled</name><value>false</value></property>
  <property><name>fs.s3a.bucket.single-writer.create.conditional.enabled</name><value>false</value></property>
  <property><name>fs.s3a.bucket.single-writer.cairn.single-writer</name><value>true</value></property>
</configuration>
