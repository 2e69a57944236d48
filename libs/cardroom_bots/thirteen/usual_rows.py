"""Written by scripts/learn_thirteen_rows.py. Do not edit.

The 256 quantiles of the rows that a sound player sets, weakest first.
"""

FRONTS = """
2s5h6s 4h7s8s 2h5cTd 7s9cTd 3c7hJs 7s9cJd 8dTdJd 2h5hQd 6c7cQd 6d9dQs 6cThQh 9sTsQh 8hJhQs 9hJhQh
TdJcQc 2h5sKs 4c6dKc 5c7sKh 6d8dKd 5h9sKc 8s9cKc 5dTdKc 8hTcKh 2cJhKd 7dJhKc 8sJcKs 9hJsKc TsJsKd
3cQcKd 7dQcKc 9cQhKc 9sQsKs TdQsKh JcQdKd JcQhKc 2h3hAc 2c5hAc 2h6sAh 5s6sAs 4h7cAs 6c7sAh 4c8sAc
6d8sAs 7c8hAs 5s9dAd 7c9dAd 8s9hAs 5cTcAh 7dTsAh 8hThAd 9sTsAh 2dJdAc 5dJdAd 7cJdAd 8cJhAc 9cJhAc
TsJcAh TdJdAd 2cQsAh 5hQhAh 7dQsAc 8cQhAd 9dQsAh 9hQhAc TcQcAs TdQcAd TsQcAc JdQsAc JhQcAh JhQcAc
4sKhAh 6sKsAs 7dKdAh 8hKdAc 9cKcAh 9dKdAs ThKcAc TdKdAh JdKdAs JsKsAh JsKsAc JdKhAh QcKhAd QsKsAh
QcKhAc QhKdAd 2c2d5d 2d2hTd 2c2sJs 2h2sKs 2c2sKh 3d3s5s 3h3sTd 3c3hJc 3c3hQc 3c3dKc 3d3hAc 4c4h7s
4c4hTs 4c4hJs 4h4sQd 4c4dKd 4d4sKh 4c4sAd 5d5h7c 5c5hTd 5h5sJd 5c5hQc 5d5hKd 5c5sKh 5c5hAc 2h6c6d
6c6h8h 6c6dTc 6c6dJh 6h6sQc 6c6sQs 6c6dKs 6c6dKh 6h6sKc 6c6sAs 6c6dAc 6d7d7s 7d7s9s 7h7sTc 7d7sJd
7c7sQs 7c7sQh 7c7sQs 7d7sKc 7d7sKh 7h7sKh 7c7dAh 7c7hAd 7d7sAc 6h8h8s 8c8s9d 8h8sTd 8d8hJs 8c8dJd
8d8hQd 8c8hQd 8h8sKh 8d8hKd 8d8sKh 8c8hAs 8c8dAc 8d8hAc 8h8sAc 3c9c9d 7s9h9s 8d9c9h 9c9hTc 9h9sJs
9d9hJd 9c9sQd 9d9sQc 9h9sKs 9h9sKh 9c9hKh 9c9hKh 9d9hAc 9d9sAc 9h9sAs 9d9hAd 2cTcTs 7cTdTs 8dTcTs
9cTcTd TdThJh ThTsJd TcThQd ThTsQs TcTsQd TcTdKs TdThKh TdTsKd TcThAc TcTdAd TcTdAd TcThAd TdTsAd
6dJhJs 8sJdJs 9dJcJd 9dJdJs TcJdJh TcJcJs JdJsQs JhJsQs JcJsQs JcJhKc JhJsKs JdJhKd JhJsKs JcJsAd
JcJdAs JdJsAs JcJdAs 2hQcQs 5dQdQs 7hQcQd 8sQdQs 9sQcQs TcQdQh ThQcQd TdQdQs JdQdQh JhQhQs JsQcQs
QcQdKh QhQsKs QdQhKc QdQsKh QcQhAc QhQsAs QhQsAd 2cKhKs 5sKdKs 6hKcKd 7cKdKh 8dKcKh 9hKcKs 9cKcKd
TcKhKs ThKcKh JhKcKh JcKhKs JsKdKh QcKcKh QcKdKs QdKcKh QhKcKh QsKdKs KcKhAh KdKhAd KdKsAc 3cAhAs
5hAcAs 6dAcAd 7sAdAs 8dAcAs 9dAdAs 9hAcAs TdAdAs TdAhAs JcAdAh JsAdAs QdAhAs QsAhAs QhAdAh KdAdAh
KcAdAs KhAdAh 3c3d3s 9c9d9h
"""

MIDDLES = """
2s3c5h7cKh 3c4s5d7hAh 2d3s7c9cAc 2h3c3h4d5d 3c3s8cTcQh 4h4s6d7d9c 3h5h5s6s7h 5d5s6c8cJd 3c4d6c6h7s
3h6d6h7c9h 4c6d6sTcJs 2c4s5c7c7d 3c5s7c7d8d 5s7c7h8d9s 7c7d8d9cJh 2s3d4d8h8s 3d4s6d8c8h 5s6d7h8d8h
2h3d8h8sTs 2s7h8c8dJs 6h8d8sTdQh 2d3h4s9c9d 2s3h6c9c9d 3s4d7s9d9h 2d4s8c9c9d 2s4s9c9dTh 7h8s9c9dTs
3h9d9sTcJs 5h9d9hTcQs 7s9d9hTcKs 2s3d5hTdTh 3h4s6cTcTd 3h5d7sTcTd 3c5h8dTcTd 3h4c9cTcTd 4h8d9hTcTh
6d7dTdTsJs 2h3dTdTsQc 8h9hTcTsQc 5d6hTcTdKc 8sTcTsQsKd 2d3d5cJcJs 2d4s6sJcJd 2s3d7dJcJs 3c6h7sJdJs
3h5s8dJcJd 5c7c8sJdJs 5c6d9hJdJh 2d4hTdJcJs 4s8sTcJcJh 2d3dJcJhQs 2d8sJdJhQd 8s9hJcJsQd 2d8dJdJsKh
4sJcJdQhKs 2s3d5dQdQs 3h4h5hQdQs 3c4s6dQcQd 2h4h7sQdQh 4d5d7cQdQh 5s6h7hQcQd 3d5d8sQhQs 3s7c8hQhQs
2s4d9dQcQh 5d6h9hQcQd 4s8c9cQdQs 3s5dTsQdQh 5s8hTsQcQs 7h9hTsQdQs 5s7hJdQhQs 7s9hJcQdQh 3s4sQcQsKd
6c9sQhQsKs 8dJhQcQhKs 2d3s5hKcKh 3c4d5sKhKs 3s4c6dKcKh 4c5c6cKdKh 3c4s7dKhKs 3h6h7sKcKs 2h4s8hKdKh
4h5s8hKcKs 2h7d8dKcKd 6d7s8sKhKs 4c5s9cKcKd 4s7s9dKdKh 5c8d9sKhKs 2h4hTcKdKh 3h7cThKhKs 5s8hTdKhKs
6h9dTdKhKs 3c5sJhKdKs 4s8hJdKcKs 7d9hJcKdKh 9sTdJcKcKs 4s9hQsKdKs 4sJhQhKhKs 2d3h4sAcAd 2c4s5cAcAs
2h4s6dAdAh 2d5h6cAdAh 2s3c7sAdAh 2s5s7hAcAd 2h6h7sAcAd 2c3c8sAcAh 3h5s8cAcAh 4h6c8cAdAh 4h7c8cAcAs
3d4h9sAdAh 4c6s9cAdAs 5s7h9cAcAh 5c8c9dAcAs 3s4cThAcAd 3d7hTdAdAh 5c8dTsAcAh 5h9cTdAdAs 2h5sJsAcAh
6h7cJsAcAd 4h9dJcAdAh 5cTdJdAdAh 3h6cQsAdAs 5d9hQhAcAd 6dJcQcAcAh 2c2s3c3s5h 2c2s3d4d4h 2c2s4c4d8c
3c3h4c4h5h 3d3s4d4hJs 2c2h5c5d6c 3c3d4d5c5h 2h4c4s5h5s 4c4h5d5s8s 2c2d3s6c6d 3d3s4s6d6h 2h4h4s6c6h
4h4s6c6h9d 4d5c5d6c6d 5d5s6h6sQd 3d3h4s7d7h 3h4c4d7h7s 2d5c5d7h7s 5d5s7h7s9h 4s6c6h7h7s 6d6s7h7sJc
2c3h3s8d8h 4c4d5d8c8d 3c5c5d8d8h 5c5h8c8sQh 6d6s7h8h8s 4s7d7h8d8s 7d7h8h8sKc 3c3d4h9d9h 4c4d6d9c9d
5h5s9d9sJs 6h6s8h9c9d 7h7s8s9d9s 6d8c8h9h9s 2d2h7hTcTh 2d4h4sTdTh 4h5c5dThTs 6c6d7sThTs 7c7h9hTcTd
2s9d9sTcTd 9c9hTdTsKd 3c3s4hJcJs 4c4s8hJcJs 2s6h6sJdJh 7c7h9dJcJs 4c9c9sJcJh 8hTdTsJcJs 3h3s4dQhQs
2h5d5sQcQs 4d7c7dQhQs 8c9c9hQcQh TdJcJsQdQh 3h3s7dKcKd 4h8d8sKhKs 2d2h2s3h4s 2c2h2s5h6s 2c2d2h4h9d
2s3c3h3s4s 3c3d3h5c6h 3c3h3s7c9h 3c4c4d4s5h 4c4h4s6d8d 2s4c5c5d5h 2d5c5d5s8c 2c3s6c6d6h 4h6c6d6s7h
2d3s7c7d7s 5s6s7d7h7s 2d4c8c8d8s 2h8c8d8s9h 3h5c9d9h9s 7h9c9d9hJh 6s7dTcTdTh 2s6sJcJdJs 3h4sQdQhQs
2d3hKcKdKh 2h3dAcAdAh 2c3h4h5cAh 2d3d4d5cAs 2d3d4h5dAd 2c3d4s5dAc 2d3d4h5dAc 2d3h4d5d6s 2c3d4s5h6c
2c3s4h5h6s 2s3c4h5s6c 2c3h4s5d6d 3s4d5h6h7s 3c4s5s6h7h 3c4s5h6c7c 3s4d5c6c7s 3h4h5d6d7s 4h5d6h7d8s
4s5h6d7d8s 4c5s6c7h8d 4s5s6h7s8s 4h5h6d7s8s 5h6c7d8h9d 5d6c7s8c9h 5h6s7c8h9s 5d6c7c8h9s 6c7d8s9dTs
6c7d8s9dTc 6s7d8h9cTc 7h8h9dTdJs 7h8d9sTsJs 7s8s9sTcJh 8d9hThJdQh 8s9dTdJdQs 8c9cTdJdQc 9dThJhQhKc
9sThJsQsKs 9cTdJhQhKd TcJcQhKsAc ThJsQdKhAc 2h4h5h6h9h 4h5h6h8hTh 2d4d5d6dJd 2d3d6dTdJd 2d4d6d7dQd
2h3h6hThQh 3s4s7sJsQs 2h3h5h7hKh 2s5s6sTsKs 4s6s9sJsKs 2h6hThQhKh 3d5d7dTdAd 2h6h7hQhAh 9sTsJsKsAs
3d3h3s9c9s 4h4s5c5d5s 7c7d7hJdJh 6d6hJcJdJs
"""

BACKS = """
2d5d7h7s8h 4s5s7h9c9d 2c3h5dJdJh 2h4s5cQcQh 2s3h4dKcKh 2d6h7cKhKs 2d4s6dAdAs 2h2s3c3s4d 2h2s3d3h6d
2c2h4d4h5c 2d3d3h4d4h 2c2h3d5c5s 2d3d3s5h5s 2h4c4h5d5h 2d2s3c6c6s 2s3d3s6c6h 2c4d4s6d6s 4c5d5h6c6s
2d2s5c7c7s 3c3d4c7h7s 2d5d5h7d7s 3s6h6s7d7s 2d2h5d8h8s 3c3d5h8c8s 3h5h5s8h8s 2c2h3c9c9h 2c2d7d9c9s
2c4h4s9c9d 2c6c6d9c9h 2d2s3cTcTh 2c3d3hTdTh 3h4c4hTcTs 3c7d7sTcTs 2c2s5hJcJh 3h3s6dJdJh 5c5h6cJdJs
2c2d5dQdQs 3s4c4dQcQs 2d2h3dKdKh 4h5c5sKhKs 2h3h4c4h4s 2h5d7c7d7h 4c7sQcQhQs 2s3s4s5cAs 2c3c4d5sAs
2d3d4h5hAc 2s3s4c5dAd 2h3h4h5cAc 2h3c4s5d6h 2h3c4s5h6s 2c3s4s5d6c 2d3s4c5c6c 2d3d4s5c6s 3c4c5d6h7h
3d4c5d6d7s 3c4c5s6c7h 3c4h5s6d7d 3s4c5d6d7s 4d5d6c7s8h 4c5d6d7d8h 4c5s6c7s8h 4c5d6c7c8s 4d5d6s7d8s
5d6d7d8c9c 5c6d7h8s9s 5c6c7d8c9h 5c6d7d8c9d 5c6h7s8c9c 6h7d8c9hTs 6h7h8h9cTs 6h7d8d9hTd 6c7s8c9dTs
6d7d8c9sTh 7s8d9cThJc 7c8c9sThJs 7d8s9dTdJc 7c8h9dTcJc 7c8d9dTsJc 7d8h9hTcJc 8s9hTcJcQh 8c9sTsJdQc
8c9hTdJdQh 8s9dTsJdQd 8c9cTdJsQc 8s9sThJcQc 9dTcJcQhKd 9sTcJcQhKs 9hTdJdQdKh 9dTsJcQhKc 9cTdJsQhKh
9sTcJsQcKd 9dTdJhQcKs TsJhQcKdAc ThJsQcKcAc TsJdQhKcAd TsJcQdKhAd TdJcQcKcAd TcJcQcKhAh 2c3c4c5c8c
2s3s4s7s9s 4h5h6h8h9h 2h5h6h7hTh 2s4s5s9sTs 2c6c8c9cTc 3c5c6c7cJc 4s6s7s8sJs 2h4h8h9hJh 3d5d6dTdJd
2s7s8sTsJs 2h3h4h6hQh 3h4h5h8hQh 2s3s5s9sQs 2c3c8c9cQc 2s3s6sTsQs 2c5c8cTcQc 5d6d9dTdQd 3c4c7cJcQc
6d7d8dJdQd 3h4hThJhQh 2h3h4h6hKh 2s4s5s8sKs 3s6s7s8sKs 2h3h7h9hKh 4c6c8c9cKc 4h5h6hThKh 4h5h8hThKh
2s6s9sTsKs 3s4s5sJsKs 4h6h7hJhKh 2h4h9hJhKh 5h8h9hJhKh 2s8sTsJsKs 4s5s6sQsKs 2s6s8sQsKs 4s6s9sQsKs
5s6sTsQsKs 2c4cJcQcKc 2s9sJsQsKs 2c3c4c7cAc 2s3s4s8sAs 2h4h7h8hAh 2d3d6d9dAd 4s6s7s9sAs 4c7c8c9cAc
2s3s7sTsAs 2d6d8dTdAd 2s6s9sTsAs 2h3h4hJhAh 2s4s7sJsAs 2h6h8hJhAh 4d5d9dJdAd 2h3hThJhAh 4h7hThJhAh
3s4s5sQsAs 3d6d7dQdAd 3d7d8dQdAd 4s7s9sQsAs 3s6sTsQsAs 4h9hThQhAh 4s7sJsQsAs 3cTcJcQcAc 2h3h7hKhAh
3d5d8dKdAd 2d5d9dKdAd 6c8c9cKcAc 5s7sTsKsAs 3h5hJhKhAh 7c8cJcKcAc 2s5sQsKsAs 6c8cQcKcAc 6dJdQdKdAd
2c2h2s3c3h 2c2d2h4c4d 2c2d2h6d6h 2c2d2s9c9h 2c2d3d3h3s 3c3d3h4d4s 3c3d3s5c5d 3c3d3s7c7d 3c3d3sTdTh
2c2h4d4h4s 3c3s4c4d4s 4c4h4s5c5d 4d4h4s7h7s 4d4h4sJcJh 2d2h5c5d5h 3d3s5c5h5s 4c4h5c5h5s 5c5d5h7c7s
5c5d5hTcTh 2h2s6d6h6s 3d3s6c6d6h 4c4s6d6h6s 6c6h6s7c7s 6c6h6s9d9s 2c2d7c7h7s 3d3s7c7h7s 4d4h7d7h7s
6d6s7c7d7s 7c7d7h9c9s 2h2s8c8d8s 3d3h8d8h8s 4c4h8c8h8s 5c5d8c8h8s 7c7h8c8d8s 8d8h8sTdTh 2d2s9c9d9h
3d3h9c9d9h 4d4h9d9h9s 5d5h9c9h9s 7d7h9c9d9s 9c9h9sQcQd 2d2hTcThTs 3d3hTdThTs 5d5sTcTdTh 6d6hTcThTs
8d8hTcTdTs 2c2hJcJdJh 2d2hJdJhJs 3d3hJcJhJs 4h4sJcJhJs 6h6sJcJhJs 8d8sJdJhJs JcJdJhQdQs 2d2hQcQdQs
3c3hQdQhQs 4d4hQcQhQs 6d6sQcQhQs 8d8hQdQhQs JcJsQcQhQs 2d2hKdKhKs 3c3dKcKdKs 4d4sKcKdKs 5c5dKcKdKs
6c6sKcKdKs 8c8dKcKdKh QdQhKcKhKs 2c2hAcAdAh 3c3dAdAhAs 4c4sAdAhAs 5d5sAcAhAs 7c7hAdAhAs ThTsAcAdAh
2c2d2h2s4d 2c4c4d4h4s 3d5c5d5h5s 2s7c7d7h7s 3h8c8d8h8s 2cTcTdThTs 3hJcJdJhJs 6sQcQdQhQs 3sAcAdAhAs
2h3h4h5h6h 5c6c7c8c9c 7s8s9sTsJs 9dTdJdQdKd
"""
