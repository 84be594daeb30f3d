<!-- Keeps the peer from logging each commit. A commit that it fails on is counted all the same. -->
<configuration>
  <root level="OFF"/>
</configuration>
