<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the peer of the benchmarks, for Maven to fetch. Nothing is built from it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>unfactor</groupId>
  <artifactId>peer</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.github.tsantalis</groupId>
      <artifactId>refactoring-miner</artifactId>
      <version>3.1.4</version>
    </dependency>
  </dependencies>
</project>
