module pgwisp/pgwisptest

go 1.21
